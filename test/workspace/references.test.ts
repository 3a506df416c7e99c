import { expect, it } from 'vitest';
import { parsePullRef } from '../../src/model/pull-ref.js';
import { locateRepo } from '../../src/model/repo-name.js';

it.each([
  'acme/shop#12',
  'https://github.com/acme/shop/pull/12',
  ' <https://www.github.com/acme/shop/pull/12/files?diff=split> ',
  'github.com/acme/shop/pull/12/',
  'https://ghe.example/acme/shop/pull/12.diff',
])('reads the pull request %j', (text) => {
  expect(parsePullRef(text)).toMatchObject({ repo: 'acme/shop', number: 12, item: null });
});

it.each([
  ['#discussion_r7', 'review_comment'],
  ['/files#r7', 'review_comment'],
  ['#issuecomment-7', 'issue_comment'],
  ['#pullrequestreview-7', 'review'],
])('reads the item in %s', (suffix, channel) => {
  const { item } = parsePullRef(`https://github.com/acme/shop/pull/12${suffix}`);
  expect(item).toEqual({ channel, source_id: 7 });
});

it.each([
  '12',
  'acme/shop#0',
  'acme/..#1',
  'acme/shop#99999999999',
  'https://github.com/acme/shop/issues/12',
  'https://github.com/acme/shop/pull/12abc',
])('refuses the pull request %j', (text) => {
  expect(() => parsePullRef(text)).toThrow('is not a pull request');
});

it.each([
  ['acme/shop', { repo: 'acme/shop', host: null }],
  ['git@GitHub.com:acme/shop.git', { repo: 'acme/shop', host: 'github.com' }],
  ['https://token@ghe.example/acme/shop.js/', { repo: 'acme/shop.js', host: 'ghe.example' }],
  ['github.com/acme/shop/pulls', { repo: 'acme/shop', host: 'github.com' }],
  ['acme.io/shop/', { repo: 'acme.io/shop', host: null }],
  ['shop', undefined],
  ['../shop', undefined],
])('locates the repository %j', (text, location) => expect(locateRepo(text)).toEqual(location));
