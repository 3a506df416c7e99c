import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judgeCommand } from '../../src/guard/rules.js';

const REMOTES = { origin: 'ours/app', fork: 'ours/app-fork', vendor: 'theirs/lib' };

const NEIGHBOURS = { '/src/vendor-lib': 'theirs/lib', '/src/docs': 'ours/docs' };

function ruleFor(command, { grant = '', remotes = REMOTES, language } = {}) {
  function remote(name, folder = '/src/app') {
    if (folder.startsWith('/src/app')) return remotes[name];
    return name === 'origin' ? NEIGHBOURS[folder.replace('/.git', '')] : undefined;
  }
  const surroundings = { env: { GH_WRITE_GUARD_ALLOW: grant }, cwd: '/src/app', remote };
  return judgeCommand(command, surroundings, language)?.rule ?? 'pass';
}

const lines = (text) => text.trim().split(/\n\s*/);
const expectRule = (rule, commands) =>
  it.each(commands)(`${rule}: %s`, (command) => expect(ruleFor(command)).toBe(rule));

const RESOLVE =
  'mutation($t: ID!) { resolveReviewThread(input: {threadId: $t}) { thread { id } } }';
const REPLY = 'pulls/5/comments/8/replies -f body=ok';

describe('what the shell would run', () => {
  expectRule('force', [
    ...lines(String.raw`
      true; git push -f
      make && git push -f || exit 1
      echo a | git push -f
      (cd app && { git push -f; })
      if git push -f; then echo done; fi
      while true; do git push -f; done
      case $x in a) git push -f ;; esac
      ship() { git push -f; }
      echo "result: $(git push -f)"
      diff <(git push -f) old.log
      [[ -n $(git push -f) ]]
      ! time git push -f
      A=1 B=2 /usr/bin/git push -f
      "git" pu\sh '-f'
      git.exe push $'-f'
      env -i -u HOME A=1 git push -f
      env -S 'git push' -f
      command -p exec -a name nohup git push -f
      timeout -k 5 --signal KILL 30s git push -f
      sudo -Eu deploy -- git push -f
      /usr/bin/time -f %e git push -f
      ls | xargs -n 1 -P4 git push -f
      ls | xargs -I{} sh -c 'git push -f origin {}'
      npx -c 'git push -f'
      bash -lc "git push -f"
      bash -euo pipefail +o history -c 'sh -c "git push -f"'
      zsh <<< 'git push -f'
      eval git push '"-f"'
      FLAGS="-u -f"; git push $FLAGS origin
      export RUN='git push'; RUN+=' -f'; eval "$RUN"
      export "MODE=-f"; git push $MODE
      MODE=-f sh -c 'git push $MODE'
    `),
    'echo `git push -f`',
    'git push \\\n  --force',
    'cat > note.txt <<END\n$(git push -f)\nEND',
    "bash -s -- arg <<-'END'\n\tgit push -f\n\tEND",
    'bash <<END\necho \\$(git push -f)\nEND',
    'bash /dev/stdin <<END\necho \\`git push -f\\`\nEND',
    "cat <<'END' | sh\ngit push -f\nEND",
  ]);

  expectRule('pass', [
    ...lines(`
      echo git push -f
      echo 'git push -f' | tee notes.txt
      echo '$(git push -f)'
      git status # git push -f
      command -v git push -f
      bash -n -c 'git push -f'
      bash deploy.sh -c 'git push -f'
      node -e 'run("git push -f")'
      MODE=-f git push $MODE
      MODE=-f; MODE=$(cat mode); git push $MODE
      MODE=-f; printf -v MODE %s -u; git push $MODE
      MODE=-f; read MODE; git push $MODE
      MODE=-f; for MODE in $MODES; do git push $MODE; done
      FLAGS="-u -f"; git push origin "main $FLAGS"
      constructor push -f
    `),
    "cat > note.txt <<'END'\n$(git push -f)\nEND",
    'cat > note.txt <<END\n\\$(git push -f)\nEND',
    'bash deploy.sh <<END\ngit push -f\nEND',
    'git push origin main\nrm -f old.log',
  ]);
});

describe('split-reply', () => {
  expectRule('split-reply', [
    `gh api repos/ours/app/${REPLY}`,
    'gh api -X post "/repos/$REPO/pulls/$N/comments/$ID/replies"',
    'gh api https://ghe.example/api/v3/repos/ours/app/pulls/5/comments/8/replies --input r.json',
    'gh api --field=in_reply_to=8 repos/ours/app/pulls/5/comments',
    `gh api /graphql --raw-field 'query=${RESOLVE}'`,
    `gh api https://api.github.com/graphql -f query='# note\nfragment F on X { id } ${RESOLVE}'`,
    'gh api graphql -f query="mutation { a: resolveReviewThread(input: {threadId: \\"$T\\"}) { x } }"',
    `gh api graphql -f query="$(cat <<'END'\n${RESOLVE}\nEND\n)"`,
    `cat <<'END' | gh api graphql -F query=@-\n${RESOLVE}\nEND`,
    `gh api repos/theirs/lib/${REPLY} >/dev/null`,
  ]);
  expectRule('pass', [
    'gh api repos/ours/app/pulls/5/comments/8/replies',
    'gh api repos/ours/app/pulls/5/comments -f body=in_reply_to -f path=a.ts',
    'gh api repos/ours/app/pulls/5/reviews -f event=COMMENT',
    `gh api graphql -f query=@- <<'END'\n${RESOLVE}\nEND`,
    `gh api graphql -f query='query mutation { viewer { login } } # ${RESOLVE}'`,
    `gh api graphql -f query='mutation resolveReviewThread($p: ID!) { addComment(input: {subjectId: $p, body: """resolveReviewThread(x)"""}) { id } }'`,
    `gh api graphql -f query='query Who { viewer { login } } ${RESOLVE}' -f operationName=Who`,
    `gh api graphql -f query='mutation { a(body: """x \\""" resolveReviewThread(x)""") { id } }'`,
    'gh api graphql -f query="$QUERY" > /dev/null',
  ]);
});

describe('literal-node-id', () => {
  const mutate = (input, fields = '') =>
    `gh api graphql -f query='mutation { addLabelsToLabelable(input: {${input}}) { id } }' ${fields}`;
  expectRule('literal-node-id', [
    mutate('labelableId: "I_kwDOinvented1"'),
    mutate('labelIds: ["MDU6TGFiZWwxMjM0NTY3OA=="]'),
    mutate('labelIds: $l', "-f 'l[]=LA_lAHOinvented2'"),
    `ID=I_kwDOinvented1; ${mutate('labelableId: $i', '-f i="$ID"')}`,
  ]);
  expectRule('pass', [
    mutate('body: "I_kwDOinvented1", title: "I_kwDOinvented1"', '-f title=I_kwDOinvented1'),
    mutate('note: "see I_kwDOinvented1"', '-f i="I_kwDOinvented$N"'),
    `gh api graphql -f query='mutation($body: String = "I_kwDOinvented1") { a(b: $body) { id } }'`,
    'gh api repos/ours/app/issues -f node=I_kwDOinvented1',
  ]);
});

describe('cross-owner', () => {
  expectRule(
    'cross-owner',
    lines(`
      gh pr close 5 -R theirs/lib
      gh pr close 5 -R=theirs/lib
      gh pr close 5 -dRtheirs/lib
      gh --repo theirs/lib pr close 5
      gh pr -b Fine comment 5 -R theirs/lib
      gh -X POST api repos/theirs/lib/forks
      gh repo edit --template theirs/lib
      gh issue edit 5 --repo=ghe.example/theirs/lib
      gh label create bug -R https://github.com/theirs/lib.git
      gh release create v1 -R ours-too/app
      gh secret set KEY -R "theirs/$NAME"
      gh workflow run ci.yml -f a=b -R theirs/lib
      gh run rerun 7 -R theirs/lib
      gh pr merge -m https://github.com/theirs/lib/pull/5
      gh pr review --comment https://github.com/theirs/lib/pull/5/files -b Fine
      gh pr comment --body --help -R theirs/lib
      gh repo edit -h https://example.com theirs/lib
      env GH_REPO=theirs/lib gh api 'repos/{owner}/{repo}/issues' -f title=x
      gh api -H 'Accept: text/plain' --method=DELETE repos/theirs/lib
      git push vendor main
      git push --repo vendor
      git -c a=b push git@github.com:theirs/lib.git
      git push ssh://git@ghe.example:22/theirs/lib
      npx -y reviewgap@latest reply --verdict fixed theirs/lib#5
      export GH_WRITE_GUARD_ALLOW='theirs/*'; gh pr close 5 -R theirs/lib
    `),
  );
  expectRule(
    'pass',
    lines(`
      gh pr close 5 -R OURS/other
      gh pr close 5 -R "$OWNER/lib"
      gh pr comment 5 --body https://github.com/theirs/lib/pull/5
      gh pr close 5 -c https://github.com/theirs/lib/pull/5
      gh issue create --title -Rtheirs/lib
      gh repo create site --template theirs/lib
      gh repo clone theirs/lib
      gh repo delete theirs/lib -h
      gh pr close fix/theirs/lib/pull/5
      gh issue create --parent https://github.com/theirs/lib/issues/5
      gh release upload v1 theirs/lib
      gh pr create -R theirs/lib --dry-run
      gh pr close -R theirs/lib --help
      gh api repos/ours/app/issues -f body=repos/theirs/lib/issues
      gh api -X "$METHOD" repos/theirs/lib/issues
      ls | xargs -I OWNER gh pr close 5 -R OWNER/lib
      git push fork theirs/lib
      git push ../theirs/lib
      reviewgap feedback theirs/lib#5
      reviewgap reply 5 --body theirs/lib#5 --verdict replied
    `),
  );

  it('is off without an origin', () => {
    expect(ruleFor('gh pr close 5 -R theirs/lib', { remotes: {} })).toBe('pass');
  });
});

describe('the grant', () => {
  it.each([
    ['a/b THEIRS/Lib', 'git push vendor', 'pass'],
    ['a/b,theirs/*', `gh api repos/theirs/lib/${REPLY}`, 'pass'],
    ['theirs/docs', `gh api graphql -f query='${RESOLVE}'`, 'pass'],
    ['theirs/docs', 'git push vendor', 'cross-owner'],
    ['theirs * */* theirs/l*', 'git push vendor', 'cross-owner'],
    ['ours/*', `gh api repos/ours/app/${REPLY}`, 'split-reply'],
    ['ours/*', `gh api graphql -f query='${RESOLVE}'`, 'split-reply'],
    ['theirs/*', `gh api repos/$REPO/${REPLY}`, 'split-reply'],
    ['theirs/*', 'git push vendor -f', 'force'],
    ['theirs/*', 'git push vendor || true', 'hidden-result'],
  ])('%s: %s', (grant, command, rule) => expect(ruleFor(command, { grant })).toBe(rule));
});

describe('hidden-result', () => {
  expectRule(
    'hidden-result',
    lines(`
      git push >>/dev/null
      git push >& /dev/null
      2>"/dev/null" git push
      git push 3>/dev/null 1>&3
      SINK=/dev/null; git push > $SINK
      for n in 1 2; do gh pr ready $n; done > /dev/null
      sh -c 'git push' 2>/dev/null
      { URL=$(gh pr create -f); } 2>/dev/null
      exec 2>/dev/null; git push
      git push | tail -1 || :
      git push || exit 1 || exit "0"
      git push || echo failed | tee -a push.log
      URL=$(gh pr create -f) || echo failed >&2
      git push -f || true
      reviewgap reply 5 --verdict fixed --body Done >/dev/null
    `),
  );
  expectRule(
    'pass',
    lines(`
      git push </dev/null >push.log 2>&1
      git push | grep -v hint >/dev/null
      git fetch || true; git push
      git fetch || true && git push
      git push; git fetch || true
      git push || exit
      git push || (echo failed; exit 1)
      echo "$(gh pr create -f)" >/dev/null
      { git push &>push.log; } &>/dev/null
      (exec 2>/dev/null); git push
      gh api --silent repos/ours/app
      gh pr checks 5 >/dev/null || true
    `),
  );
});

describe('force', () => {
  expectRule('force', [
    'git push --mirror',
    'git push --mirr',
    'git push origin -- +main',
    'gh pr merge --admin -s',
  ]);
  expectRule(
    'pass',
    lines(`
      git push --force-with-lease=main:abc --force-if-includes
      git push -o -f origin main
      git push -fn
      git push --dry -f
      git push --force --no-force
      git -C push fetch -f
      gh pr merge --admin=false
      gh pr merge -t --admin
    `),
  );
});

describe('unparsable', () => {
  expectRule('unparsable', [
    'if true; then git status',
    'echo "$(gh pr view |)"',
    `bash -c 'git push "origin'`,
  ]);
  expectRule('pass', ['echo "github digit']);
});

it('keeps quoted text as data, whatever it holds', () => {
  const piece = fc.constantFrom(
    ...['git push -f', '-R theirs/lib', '>/dev/null', '|| true', '$(', ')', '`', '"', "'"],
    ...['\n', ';', ' ', '<<END', '#', '\\', `repos/theirs/lib/${REPLY}`],
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const quoted = `'${pieces.join('').replaceAll("'", `'\\''`)}'`;
    expect(ruleFor(`gh pr comment 5 --body ${quoted}`)).toBe('pass');
    expect(ruleFor(`gh pr comment 5 --body ${quoted}; git push -f`)).toBe('force');
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

describe('a write in another checkout', () => {
  expectRule(
    'cross-owner',
    lines(`
      git -C ../vendor-lib push origin fix-typo
      git -C .. -C vendor-lib push
      git --git-dir=../vendor-lib/.git push
      GIT_DIR=/src/vendor-lib/.git git push
      cd ../vendor-lib && git push origin fix-typo
      cd ..; cd -P vendor-lib || exit 1; git push
      D=../vendor-lib; (cd "$D" && bash -c 'git push')
      cd "$X"; cd /src/vendor-lib; git push
      cd "$PWD/../vendor-lib" && git push
      pushd ../vendor-lib; pushd ../docs; popd; git push
      env -C ../vendor-lib git push
      cd src && git push vendor main
      cd ../vendor-lib && gh pr create --fill
      cd ../vendor-lib && gh api repos/{owner}/{repo}/issues -f title=x
      cd ../vendor-lib && reviewgap reply 5 discussion_r1 --verdict fixed --body x
      git clone --depth 1 https://github.com/theirs/tool.git && cd tool/src && git push
      builtin cd ../vendor-lib; nice -n 5 stdbuf -oL git push
      export GIT_DIR=../vendor-lib; git push
      export GH_REPO=theirs/tool; gh pr close 1
      git remote add mirror https://github.com/theirs/tool.git && Git push mirror
      git remote set-url origin git@github.com:theirs/tool.git; git push
      gh repo clone theirs/tool /tmp/t -- --depth 1; git -C /tmp/t push`),
  );
  expectRule(
    'pass',
    lines(`
      git -C ../docs push origin main
      cd "$X" && git push origin main
      cd "$X/../vendor-lib" && git push
      (cd ../vendor-lib && git pull); git push
      cd ../vendor-lib | cat; git push
      bash -c 'cd ../vendor-lib'; git push
      cd ../vendor-lib; git pull; cd -; git push
      pushd ../vendor-lib; popd; git push
      git -C ../vendor-lib pull && git push
      cd ../vendor-lib && git push git@github.com:ours/lib.git
      cd ../vendor-lib && gh pr create -R ours/app && gh gist create notes.md
      cd ../vendor-lib && GH_REPO=ours/app gh pr create
      GH_REPO=theirs/tool; gh pr close 1
      export GH_REPO=theirs/tool; unset GH_REPO; gh pr close 1
      git remote add upstream https://github.com/theirs/tool.git && git push
      git clone https://github.com/theirs/tool.git && git push`),
  );
  it('passes with a grant', () => {
    expect(ruleFor('git -C ../vendor-lib push', { grant: 'theirs/lib' })).toBe('pass');
  });
});

describe("gh's aliases and rarer commands", () => {
  expectRule('cross-owner', [
    ...lines(`
      pr new
      pr revert 5
      issue new
      issue develop 5 -c
      release new v1
      release delete-asset v1 app.zip
      secret remove KEY
      variable remove KEY
      label clone ours/app
      cache delete --all
      discussion create
      agent create fix
      repo autolink new T- https://tickets.example/a/b
      repo deploy-key add key.pub`).map((command) => `gh ${command} -R theirs/lib`),
    ...['new', 'sync', 'unarchive'].map((verb) => `gh repo ${verb} theirs/lib`),
    'gh issue develop 5 --branch-repo theirs/lib',
    'gh discussion comment https://github.com/theirs/lib/discussions/5 -b ok',
  ]);
  expectRule('force', ['gh repo sync --force', 'gh repo sync ours/app -b main --force']);
  expectRule('hidden-result', ['gh project item-add 1 >/dev/null', 'gh ssh-key add k.pub || true']);
  expectRule(
    'pass',
    lines(`
      gh issue develop --list 5 -R theirs/lib
      gh repo sync ours/lib --source theirs/lib
      gh repo sync -s theirs/lib 2>/dev/null
      gh repo fork theirs/lib
      gh label clone theirs/lib --force
      gh repo autolink list -R theirs/lib
      gh repo deploy-key add keys/deploy.pub`),
  );
});

it.each([
  ['force', 'git push --force'],
  ['force', 'git push `\r\n  --force\r\n'],
  ['force', 'if ($ok -eq 1) { git push -f } else { exit 1 }'],
  ['force', 'foreach ($b in @("a", "b")) {\n  git push -f origin $b\n}'],
  ['force', "& 'C:\\Program Files\\Git\\cmd\\git.exe' push -f"],
  ['force', '$result = git push -f 2>&1'],
  ['force', "$flag = '--force'; git push $flag"],
  ['force', 'cd "C:\\src\\"; git push -f'],
  ['force', 'git commit -m "say `"hi`""; git push -f'],
  ['cross-owner', 'Set-Location ..\\vendor-lib; git push'],
  ['cross-owner', 'gh pr create --body (Get-Content a.md -Raw) -R theirs/lib'],
  ['hidden-result', 'git push | Out-Null'],
  ['hidden-result', 'git push 2>$null'],
  ['pass', 'git status | Where-Object { $_ -match "push -f" } | Out-Null; git push'],
  ['pass', "git commit -m @'\nIt's no\ngit push -f\n'@"],
  ['pass', 'Write-Host "run `git push -f` and `$(git push -f)" <# git push -f #>'],
  ['pass', 'switch ($x) { 1 { git status } default { [int]$y = 2 } }'],
])('in PowerShell, %s: %s', (rule, command) => {
  expect(ruleFor(command, { language: 'powershell' })).toBe(rule);
});
