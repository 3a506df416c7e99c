// A scripted agent for `watch`. Its arguments are a plan, as JSON, and a file to log each run in.
const { execFileSync, spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const plan = JSON.parse(process.argv[2]);
const input = JSON.parse(fs.readFileSync(0, 'utf8'));

for (const [name, text] of Object.entries(plan.write ?? {})) {
  fs.mkdirSync(path.dirname(name), { recursive: true });
  fs.writeFileSync(name, text);
}
for (const args of plan.git ?? []) execFileSync('git', args, { stdio: 'ignore' });

const helper = plan.hang && spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)']);
const run = { input, cwd: process.cwd(), env: Object.keys(process.env), helper: helper?.pid };
fs.appendFileSync(process.argv[3], `${JSON.stringify(run)}\n`);

process.stderr.write(plan.log ?? '');
process.stdout.write(plan.print ?? JSON.stringify({ action: plan.action, message: plan.message }));
process.exitCode = plan.exit ?? 0;
