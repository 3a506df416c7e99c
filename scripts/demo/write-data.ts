// Writes data/demo from stories.yaml.
import { readFileSync, rmSync } from 'node:fs';
import { parse } from 'yaml';
import { toJsonText, writeText } from '../../src/files/write-text.js';
import { digest } from '../../src/util/digest.js';
import { packagePath } from '../../src/util/package-files.js';
import {
  at,
  byFileName,
  comment,
  inline,
  pullFile,
  replyTo,
  review,
} from '../../test/support/pull-files.js';
import { BOT_MINUTES, botRun, chatterOn } from './bot-posts.js';

const MINUTES_APART = 16 * 60 + 30;
/** The day on which the configuration says that finch was changed. */
const QUIETER_FROM = '2026-03-23';
const REVIEWERS = [...'abcde'].map((letter) => `reviewer-${letter}`);
const REPLIES = {
  addressed: ['pr-author', 'Fixed, thanks.'],
  endorsed: ['reviewer-a', 'Good catch, I agree.'],
  disputed: ['pr-author', 'This is intentional; I disagree with changing it.'],
};

function pullOf(story, index) {
  const inPayments = story.file.startsWith('services/');
  const repo = inPayments ? 'example/payments' : 'example/storefront';
  const number = 101 + index;
  const head = digest(story.title).slice(0, 40);
  const time = (minutes) => at(index * MINUTES_APART + minutes);
  const isChatty = story.points && time(0) < QUIETER_FROM;
  const points = [...(story.points ?? []), ...(isChatty ? chatterOn(index) : [])].map(
    (point, place) => ({ ...point, line: 20 + 25 * place }),
  );
  const additions = story.points ? 30 + ((37 * index) % 200) : 2 + (index % 5);
  const file = pullFile({
    repo,
    number,
    pull: {
      html_url: `https://github.example/${repo}/pull/${number}`,
      title: story.title,
      body: null,
      author_association: story.outside ? 'NONE' : 'MEMBER',
      head: { sha: head, ref: `change-${number}` },
      ...{ additions, deletions: 2, changed_files: 1 },
      created_at: time(0),
      updated_at: time(320),
      closed_at: time(300),
      merged_at: story.merged === false ? null : time(300),
    },
    commits: [{ sha: head, commit: { message: story.title, committer: { date: time(0) } } }],
    files: [{ filename: story.file, additions, deletions: 2 }],
  });

  const scene = { story, file, head, time };
  const usualBots = story.outside ? [] : ['heron', 'finch', ...(inPayments ? ['stoat'] : [])];
  for (const bot of story.bots ?? usualBots) {
    const own = points.filter(({ by }) => by?.includes(bot));
    addRun(scene, botRun(bot, story, own), BOT_MINUTES[bot] + (index % 4), bot);
  }
  addPeople(scene, points, REVIEWERS[index % REVIEWERS.length]);
  if (story.retro) {
    file.issue_comments.push(comment('example-retro[bot]', story.retro, { created_at: time(320) }));
  }
  return file;
}

function addPeople(scene, points, reviewer) {
  const { story, file, time } = scene;
  if (story.people === 'author') {
    file.issue_comments.push(comment('pr-author', 'Rebased on main.', { created_at: time(60) }));
  }
  if (story.people) return;
  const threads = points
    .filter(({ human }) => human)
    .map((point) => ({ point, root: inline(reviewer, point.human) }));
  const state = threads.length > 0 ? 'COMMENTED' : 'APPROVED';
  addRun(scene, { summary: review(reviewer, '', { state }), threads }, 120);
}

function addRun({ story, file, head, time }, { summary, threads = [] }, minute, bot) {
  file.reviews.push({ ...summary, commit_id: head, submitted_at: time(minute) });
  for (const { point, root } of threads) {
    const placed = {
      ...root,
      ...{
        path: story.file,
        line: hasChanged(point) ? null : point.line,
        original_line: point.line,
        diff_hunk: hunkOf(point),
      },
      ...{ commit_id: head, original_commit_id: head, pull_request_review_id: summary.id },
      ...{ created_at: time(minute), updated_at: time(minute) },
    };
    file.review_comments.push(placed);
    if (bot && point.reply) {
      file.review_comments.push(
        replyTo(placed, ...REPLIES[point.reply], { created_at: time(150) }),
      );
    }
  }
}

/** A hunk ends with the line that the comment is on. */
function hunkOf({ code, line }) {
  if (!code) return '';
  const added = code.trimEnd().split('\n');
  const start = line - added.length + 1;
  const header = `@@ -${start - 1},0 +${start},${added.length} @@`;
  return [header, ...added.map((text) => `+${text}`)].join('\n');
}

/** GitHub gives a comment no line once that line has changed. A new test leaves it as it was. */
function hasChanged({ human, reply, lines }) {
  return lines === 'changed' || reply === 'addressed' || (human && !/\btests?\b/.test(human));
}

const stories = parse(readFileSync(new URL('stories.yaml', import.meta.url), 'utf8'));
rmSync(packagePath('data', 'demo', 'pulls'), { recursive: true, force: true });
for (const [name, file] of Object.entries(byFileName(stories.map(pullOf)))) {
  writeText(packagePath('data', 'demo', 'pulls', name), toJsonText(file));
}
