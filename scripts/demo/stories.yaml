# The invented pull requests of the demo, oldest first. `npm run examples` writes data/demo from them.
#
#   file     the changed file; under services/ it is in the payments repository
#   bots     who reviewed (default: heron and finch, and in payments stoat too)
#   outside  it came from a fork, where no bot runs
#   points   `human` is a reviewer's comment on `code`, `bot` the words of the bots in `by`,
#            `reply` the answer that they got, and `lines: changed` a change with no answer
#   people   approve (default), none, or author for a PR that only its author commented on
#   verdict  heron's, where it does not follow from the severities

- title: Retry failed card captures
  file: services/capture/retry.ts
  points:
    - human: The catch block swallows the gateway error, so a declined capture looks like a success. Please rethrow it after the last attempt.
      code: |
        } catch {
          return { captured: true };
    - bot: The retry loop has no backoff, so five attempts hit the gateway within a few milliseconds.
      by: [heron, stoat]
      severity: medium
      reply: addressed
  retro: The review agent missed that the catch block swallows the gateway error on a declined capture; a human reviewer caught it.
- title: Page through order history
  file: src/orders/history.ts
  points:
    - human: "`loadPage` stops one page early: the last page of orders is never requested when `nextCursor` is set."
      code: |
        while (page.nextCursor && pages.length < total - 1) {
      bot: "`loadPage` never requests the last page of orders, because the loop ends before `nextCursor` is followed."
      by: [heron, finch]
      severity: high
  retro: The review agent found the paging bug before the human reviewer did, and fully covered the human review.
- title: Cache shipping quotes
  file: src/checkout/shipping.ts
  points:
    - bot: The cache has no size limit, so it grows with every new address.
      by: [heron]
      severity: medium
      lines: changed
    - human: If the carrier call fails we silently return an empty list and cache it. This error should be handled, not ignored.
      code: |
        const quotes = await carrier.quote(address).catch(() => []);
    - human: Please add a test for an expired quote; nothing covers that branch.
      code: |
        if (quote.expiresAt < now) cache.delete(key);
  retro: The review went smoothly and the agent fully covered the human review.
- title: Bump the image library
  file: package.json
  people: none
- title: Export payouts as CSV
  file: services/payouts/export.ts
  points:
    - human: A failed write is caught and ignored here, so the job reports success with half a file. Propagate the error.
      code: |
        await file.write(line).catch(() => {});
    - bot: "`merchantName` goes into the CSV unescaped, so a name that starts with `=` becomes a formula."
      by: [stoat]
      severity: high
      reply: endorsed
- title: Show stock on the product page
  file: src/catalog/stock.ts
  points:
    - human: "`fetchStock` swallows the exception and returns 0, so an outage shows everything as sold out. Let the error surface."
      code: |
        } catch {
          return 0;
    - bot: "`lowStockLimit` is declared and never used."
      by: [finch]
      reply: addressed
  retro: The agent missed that `fetchStock` swallows the exception and shows products as sold out, which was caught by a human.
- title: Fix a typo in the returns guide
  file: docs/returns.md
  retro: A one-line change, approved at once.
- title: Refund part of an order
  file: services/refunds/partial.ts
  points:
    - human: Two refunds at the same time both read the old balance, so this race lets a customer get more than they paid. Lock the row first.
      code: |
        const balance = await readBalance(orderId);
        await saveBalance(orderId, balance - refundCents);
    - human: "`refundCents` can be negative here. Please reject a negative amount before calling the gateway."
      code: |
        await gateway.refund(orderId, refundCents);
      bot: "`refundCents` is not validated, so a negative amount reaches the gateway. Reject negative amounts."
      by: [stoat]
      severity: high
  retro: The review agent missed the race between two refunds that read the old balance. A human reviewer caught it.
- title: Remember the cart between visits
  file: src/cart/storage.ts
  points:
    - human: The empty catch hides a JSON parse error and the cart just vanishes. Log the error and tell the user.
      code: |
        try { cart = JSON.parse(saved); } catch {}
    - bot: "`CART_KEY` is the same for every account, so two people on one browser share a cart."
      by: [heron]
      severity: medium
      reply: addressed
- title: Verify webhook signatures
  file: services/webhooks/verify.ts
  verdict: comment
  points:
    - bot: The signature is compared with `===`, which leaks timing. This must be fixed before merge.
      by: [heron]
      severity: high
      reply: addressed
    - human: The rejected promise from `loadSecret` is never handled, so a failure there is silently dropped. Please handle that error.
      code: |
        loadSecret(merchantId).then(remember);
  retro: The agent found the timing leak. No further gaps were seen.
- title: Add a size guide
  file: src/catalog/size-guide.tsx
  bots: [finch]
  points:
    - human: "nit: `d2` says nothing. Rename it to `waistSizes`."
      code: |
        const d2 = [28, 30, 32, 34];
- title: Send receipts by e-mail
  file: services/receipts/send.ts
  points:
    - bot: The template is read from disk for every receipt; load it once.
      by: [heron]
      severity: low
    - human: Errors from the mailer are swallowed, so nobody learns that a receipt failed. Return the error to the queue so it retries.
      code: |
        mailer.send(receipt).catch(() => {});
    - human: There is no test for an order with no e-mail address. Please add one.
      code: |
        if (!order.email) return;
- title: Sort search results by price
  file: src/search/sort.ts
  points:
    - human: "`sortByPrice` compares prices as strings, so 100 comes before 20. Compare them as numbers."
      code: |
        return items.sort((a, b) => a.price.localeCompare(b.price));
      bot: "`sortByPrice` compares the prices as strings, which puts 100 before 20. Convert them to numbers before comparing."
      by: [heron]
      severity: high
  retro: The agent matched the human reviewer on the price comparison.
- title: Update the CI runner image
  file: .github/workflows/ci.yml
  outside: true
- title: Reconcile the daily ledger
  file: services/ledger/reconcile.ts
  points:
    - bot: The day boundary uses the server's time zone and not UTC.
      by: [stoat]
      severity: medium
      lines: changed
    - human: This catches every exception and carries on, so a broken ledger file fails silently. Fail the job on an error.
      code: |
        } catch {
          continue;
    - human: "`findEntry` runs one query per row. On a busy day that is 40,000 queries; batch them."
      code: |
        for (const row of rows) {
          const entry = await findEntry(row.id);
      bot: "`findEntry` is called inside the loop, one query per row. Batch the queries."
      by: [stoat, finch]
      severity: medium
  retro: The review agent missed that `findEntry` runs one query per row, which a human reviewer caught.
- title: Apply discount codes
  file: src/checkout/discount.ts
  points:
    - human: The error from `redeemCode` is ignored, so an expired code still gives the discount. Check the result and handle the failure.
      code: |
        await redeemCode(code);
        applyDiscount(cart, code);
    - bot: Consider moving the percentage arithmetic into a helper.
      by: [finch]
      reply: disputed
- title: Lazy-load product images
  file: src/catalog/gallery.tsx
  points:
    - bot: The first image is above the fold, so loading it lazily delays the largest paint.
      by: [heron]
      severity: low
      reply: endorsed
- title: Rotate gateway keys
  file: services/gateway/keys.ts
  failed: true
  points:
    - human: The old secret key is written to the log on rotation. Remove it from the log line.
      code: |
        log.info('Rotated the key', { oldKey });
- title: Validate postal codes
  file: src/checkout/address.ts
  points:
    - bot: The pattern is compiled on every call; move it out of the function.
      by: [heron]
      severity: low
      lines: changed
    - human: When the lookup throws we swallow the error and accept any address. Please report the failure.
      code: |
        const isKnown = await lookUp(address).catch(() => true);
    - human: Please add test cases for postal codes with spaces and lower-case letters.
      code: |
        const POSTAL_CODE = /^[A-Z0-9]{4,8}$/;
  retro: The review agent missed that the lookup error is swallowed and any address is accepted, and missed the absent test cases for postal codes.
- title: Explain how to run the shop locally
  file: docs/development.md
- title: Convert currencies at checkout
  file: services/rates/convert.ts
  points:
    - bot: The provider's address is hard-coded; read it from the settings.
      by: [heron]
      severity: low
    - human: "`convertAmount` rounds each line before summing, so totals drift by a cent. Round once, on the total."
      code: |
        return sum(lines.map((line) => Math.round(line.cents * rate)));
      bot: "`convertAmount` rounds every line before summing, so the total can drift by a cent. Round the total once."
      by: [stoat]
      severity: medium
    - human: A failed rate fetch is caught and silently falls back to 1.0. That error must not be swallowed.
      code: |
        const rate = await fetchRate(from, to).catch(() => 1.0);
- title: Track basket events
  file: src/analytics/events.ts
  outside: true
  points:
    - human: This sends the customer's e-mail address to the analytics vendor, which leaks personal data. Remove it from the event.
      code: |
        track('purchase', { total, email: customer.email });
- title: Upload profile pictures
  file: src/account/avatar.ts
  points:
    - human: "Critical: `fileName` comes from the user and goes into the upload path, so `../` allows path traversal. Sanitize `fileName`."
      code: |
        const target = join(UPLOADS, fileName);
      bot: "`fileName` from the user goes into the upload path; consider sanitizing `fileName` against path traversal."
      by: [heron]
      severity: low
    - human: The upload error is swallowed and the spinner never stops. Handle the error and show a message.
      code: |
        upload(picture).then(stopSpinner, () => {});
  retro: The review agent rated the path traversal through `fileName` too low; a human reviewer caught how serious it was.
- title: Close disputes automatically
  file: services/disputes/close.ts
  points:
    - human: The result of `gateway.close` is never checked for an error, so failures are silently ignored. Please handle them.
      code: |
        await gateway.close(disputeId);
    - bot: The 30-day limit is hard-coded; read it from the merchant's settings.
      by: [stoat]
      severity: low
- title: Add a wishlist
  file: src/account/wishlist.ts
  points:
    - human: This new module has no tests. Please cover adding and removing an item.
      code: |
        export function addToWishList(list, item) {
    - bot: "`removeItem` changes the array while iterating over it, and so skips the next entry."
      by: [heron, finch]
      severity: high
      reply: addressed
  retro: The review agent did well and fully covered the human review.
- title: Bump the date library
  file: package.json
  people: none
- title: Import supplier prices
  file: src/catalog/import.ts
  points:
    - bot: The whole supplier file is held in memory; a stream would be safer.
      by: [heron]
      severity: medium
    - human: Rows that throw are skipped by an empty catch, so errors are lost silently. Collect the errors and fail the import.
      code: |
        try { await importRow(row); } catch {}
- title: Store payment methods
  file: services/wallet/store.ts
  points:
    - bot: The new table has no index on its expiry date.
      by: [stoat]
      severity: low
    - human: "`listCards` has no authorization check on `customerId`, so anyone can read another customer's cards."
      code: |
        return cards.where({ customerId: request.query.customerId });
      bot: "`listCards` takes `customerId` with no authorization check, so a caller can read another customer's cards."
      by: [heron, stoat]
      severity: critical
  retro: The agent matched the human reviewer and was first.
- title: Show delivery dates
  file: src/checkout/delivery.ts
  points:
    - bot: Public holidays are not skipped when counting working days.
      by: [heron]
      severity: medium
      reply: disputed
    - human: The catch here swallows the calendar error and shows today's date. Please propagate the error.
      code: |
        } catch {
          return new Date();
- title: Describe the refund policy
  file: docs/refunds.md
  points:
    - human: The docs say 14 days but the code allows 30. Please update the documentation.
      code: |
        A refund can be requested within 14 days.
- title: Teach the review bots to look for swallowed errors
  file: AGENTS.md
- title: Charge subscriptions monthly
  file: services/billing/renew.ts
  points:
    - bot: A plan that starts on the 31st skips February.
      by: [finch]
      reply: addressed
    - human: "`renewPlan` swallows the `ChargeError`, so a failed renewal stays active. Rethrow it."
      code: |
        } catch (error) {
          if (error instanceof ChargeError) return plan;
      bot: "`renewPlan` swallows `ChargeError`, so a failed renewal stays active. Rethrow the error."
      by: [heron, stoat]
      severity: high
    - human: Two workers can pick up the same subscription concurrently and charge it twice. This needs a lock.
      code: |
        const due = await subscriptions.dueBy(now);
        for (const subscription of due) await charge(subscription);
  retro: The review agent caught the swallowed error but missed that two workers can charge the same subscription twice, which a human caught.
- title: Filter by colour
  file: src/search/filters.ts
  points:
    - bot: '`selectedColours` is compared with its letter case, so "Red" and "red" are different filters.'
      by: [finch]
      reply: addressed
- title: Merge guest carts at sign-in
  file: src/cart/merge.ts
  points:
    - bot: The merged quantity can exceed the limit for one order.
      by: [finch]
      reply: endorsed
    - human: "`mergeCarts` catches the `StorageError` and drops the guest cart silently. Report the error."
      code: |
        } catch (error) {
          if (error instanceof StorageError) return accountCart;
      bot: "`mergeCarts` catches `StorageError` and silently drops the guest cart. Report the error."
      by: [heron]
      severity: medium
    - human: Please add a test where both carts hold the same product.
      code: |
        return [...accountCart.items, ...guestCart.items];
  retro: The agent fully covered the human review.
- title: Bump the test runner
  file: package.json
  people: none
- title: Split payouts between merchants
  file: services/payouts/split.ts
  verdict: approve
  points:
    - bot: The shares are rounded down, so the last cent is paid to nobody. This should be addressed before merge.
      by: [heron]
      severity: medium
      reply: endorsed
    - human: "`splitPayout` divides by zero when `merchants` is empty. Guard the empty list."
      code: |
        const share = totalCents / merchants.length;
      bot: "`splitPayout` divides by zero if `merchants` is empty. Guard against the empty list."
      by: [stoat]
      severity: medium
- title: Add gift wrapping
  file: src/checkout/gift.tsx
  points:
    - human: This duplicates the fee logic in `shipping.ts`. Reuse that helper.
      code: |
        const fee = Math.max(MIN_FEE, weight * RATE);
- title: Document the search API
  file: docs/search.md
- title: Queue webhook deliveries
  file: services/webhooks/queue.ts
  points:
    - bot: The retry counter starts again from zero after a restart.
      by: [finch]
      reply: addressed
    - human: "`pending` is shared between workers with no lock, so there is a race and a delivery can be sent twice. Make the claim atomic."
      code: |
        const delivery = pending[0];
        await send(delivery);
        pending.shift();
    - bot: "`deliver` ignores a rejected promise, so a failed delivery is lost."
      by: [heron, stoat]
      severity: high
      reply: addressed
  retro: The agent found the lost delivery, and the human review added nothing.
- title: Rename the order status field
  file: src/api/orders.ts
  points:
    - bot: The OpenAPI schema still lists the old name.
      by: [finch]
      reply: endorsed
    - human: Renaming `status` is a breaking change for the mobile app. Keep the old field for backward compatibility.
      code: |
        return { id: order.id, state: order.status };
  retro: The review agent missed that renaming `status` is a breaking change for the mobile app. A human reviewer caught it.
- title: Revert "Add gift wrapping"
  file: src/checkout/gift.tsx
- title: Void stale authorisations
  file: services/capture/void.ts
  points:
    - bot: The batch size of 500 is over the gateway's documented limit.
      by: [heron]
      severity: medium
      lines: changed
    - human: "`isStale` compares `expiresAt` in seconds with milliseconds, so every authorisation looks stale."
      code: |
        return hold.expiresAt < Date.now();
      bot: "`isStale` compares `expiresAt` in seconds against milliseconds, so every authorisation is treated as stale."
      by: [heron, stoat, finch]
      severity: critical
  retro: The agent matched the human reviewer.
- title: Translate the footer
  file: src/layout/footer.tsx
  outside: true
  points:
    - human: The year is hard-coded. Please take it from the clock.
      code: |
        <p>© 2026 Example Shop</p>
- title: Recommend related products
  file: src/catalog/related.ts
  points:
    - human: There are no tests for `rankRelated`. Please add a few, with an empty catalogue among them.
      code: |
        export function rankRelated(product, catalogue) {
    - bot: The whole catalogue is sorted on every render; sort it once.
      by: [heron, finch]
      severity: medium
      reply: addressed
- title: Limit refund attempts
  file: services/refunds/limit.ts
  points:
    - bot: The limit is read again for each attempt; once would do.
      by: [heron]
      severity: low
    - human: "`attemptCount` is never reset after a successful refund, so the customer is blocked for good. Reset it."
      code: |
        refund.attemptCount += 1;
      bot: "`attemptCount` is not reset after a successful refund, so the customer stays blocked. Reset it on success."
      by: [stoat]
      severity: high
- title: Update the glossary
  file: docs/glossary.md
- title: Reserve stock during checkout
  file: src/checkout/reserve.ts
  points:
    - bot: A reservation never expires, so an abandoned checkout holds the item for good.
      by: [finch]
      reply: addressed
    - human: Checking the stock and then decrementing it is a race condition; two buyers can get the last item. Use one atomic update.
      code: |
        if ((await stockOf(sku)) > 0) {
          await decrementStock(sku);
    - bot: "`releaseStock` swallows its error, so a failed release keeps the item reserved."
      by: [heron]
      severity: medium
      reply: addressed
  retro: The review agent missed the race condition between checking and decrementing the stock, which a human reviewer caught.
- title: Report fees by month
  file: services/ledger/fees.ts
  points:
    - bot: Consider a shorter name than `monthlyFeeTotalsByMerchant`.
      by: [stoat, finch]
      severity: low
      reply: disputed
- title: Try a one-page checkout
  file: src/checkout/one-page.tsx
  merged: false
  people: author
- title: Reset passwords by link
  file: src/account/reset.ts
  points:
    - bot: The link stays valid after it has been used once.
      by: [finch]
      reply: addressed
    - human: "`resetToken` is made with `Math.random`, which is predictable. Use a cryptographic generator."
      code: |
        const resetToken = Math.random().toString(36).slice(2);
      bot: "`resetToken` comes from `Math.random` and is predictable. Generate it with a cryptographic source."
      by: [heron, finch]
      severity: critical
  retro: The agent fully covered the human review.
- title: Retry settlement files
  file: services/ledger/settle.ts
  points:
    - human: "`fileHandle` is never closed when parsing fails, so it leaks. Close it in a finally block."
      code: |
        const fileHandle = await open(path);
        const rows = await parse(fileHandle);
      bot: "`fileHandle` leaks when parsing fails, because it is never closed. Close it in `finally`."
      by: [stoat]
      severity: medium
    - human: Please add a regression test for a truncated file.
      code: |
        if (!trailer) throw new TruncatedFile(path);
- title: Bump the linter
  file: package.json
  people: none
- title: Show order tracking
  file: src/orders/tracking.tsx
  outside: true
  points:
    - human: '`trackingUrl` can be null, and the link then points to "null". Please hide the link in that case.'
      code: |
        <a href={`${trackingUrl}`}>Track your parcel</a>
- title: Support wallets in a second region
  file: services/wallet/regions.ts
  points:
    - bot: The list of regions is repeated in two files.
      by: [stoat]
      severity: low
      lines: changed
    - human: "`regionCode` is undefined for older accounts, so `walletFor` throws. Default it."
      code: |
        return WALLETS[account.regionCode.toUpperCase()];
      bot: "`walletFor` throws when `regionCode` is undefined, as on older accounts. Give it a default."
      by: [stoat, heron]
      severity: high
- title: Add release notes for spring
  file: docs/releases.md
- title: Search as you type
  file: src/search/suggest.ts
  points:
    - bot: The query goes into the address without being encoded.
      by: [finch]
      reply: addressed
    - bot: The list of suggestions has no accessible name.
      by: [heron]
      severity: low
    - human: A slow response can arrive after a newer one and overwrite it. That race needs a request id or an abort.
      code: |
        search(query).then(showSuggestions);
    - human: Can you add a test for the debounce? Nothing covers it.
      code: |
        const suggest = debounce(fetchSuggestions, 200);
  retro: A quick review; the agent fully covered the human review.
- title: Mask card numbers in exports
  file: services/payouts/mask.ts
  points:
    - bot: Spaces in the input shift the masked range by one place.
      by: [finch]
      reply: endorsed
    - human: "`maskNumber` leaves the first twelve digits visible instead of the last four."
      code: |
        return `${number.slice(0, 12)}****`;
      bot: "`maskNumber` keeps the first twelve digits visible; only the last four digits should be visible."
      by: [heron, stoat]
      severity: critical
  retro: The agent matched the human reviewer.
- title: Let customers cancel an order
  file: src/orders/cancel.ts
  points:
    - bot: The button stays enabled while the request runs, so a double click sends two.
      by: [finch]
      reply: addressed
    - bot: "`cancelOrder` ignores the error from the warehouse call, so a shipped order can show as cancelled."
      by: [heron]
      severity: high
      reply: endorsed
- title: Tidy the price formatter
  file: src/catalog/price.ts
  points:
    - human: "`legacyFormat` is unused now. Please remove the dead code."
      code: |
        function legacyFormat(cents) {
      bot: "`legacyFormat` is now unused; remove the dead code."
      by: [finch]
- title: Alert on failed payouts
  file: services/payouts/alert.ts
  points:
    - bot: The message does not say which merchant it is about.
      by: [stoat]
      severity: low
    - human: The alert threshold has no test. Please add one at the boundary.
      code: |
        if (failureRate > ALERT_THRESHOLD) notify(team);
