import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import type { SqliteDatabase } from 'kysely';
import { makeFolder } from '../files/write-text.js';
import { messageOf, ReviewgapError, systemCodeOf } from '../util/errors.js';
import { packagePath } from '../util/package-files.js';

const LOCK_WAIT_MS = 60_000;
const STATEMENTS_KEPT = 100;

const NO_BINARY = /Could not locate the bindings file|NODE_MODULE_VERSION/;

const FREE_SPACE = 'What was stored is safe. Free some space and run the command again.';
const PROBLEMS: [code: RegExp, problem: string, hint: string][] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)/, 'the disk is full', FREE_SPACE],
  [/^SQLITE_IOERR/, 'the disk is full or failing', FREE_SPACE],
  [/^SQLITE_BUSY/, 'another program keeps it locked', 'Run the command again when that is done.'],
  [
    /^SQLITE_(NOTADB|CORRUPT)/,
    'it is damaged, or not a database',
    'It was left untouched. Move it away and gather again; audits and reports are not in it.',
  ],
  [
    /^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EROFS|EPERM|ENOENT|ENOTDIR|EEXIST)/,
    'it cannot be opened for writing',
    'Check the permissions of its folder, or choose another workspace with --dir.',
  ],
];

/** A connection for Kysely that reuses statements and explains what goes wrong on the disk. */
export function connectSqlite(path: string): SqliteDatabase {
  const db = explained(path, () => {
    makeFolder(dirname(path));
    return new Database(path, { timeout: LOCK_WAIT_MS });
  });
  const statements = new Map<string, Database.Statement>();
  return {
    close: () => void db.close(),
    prepare(text) {
      const statement = statements.get(text) ?? explained(path, () => db.prepare(text));
      if (statements.size < STATEMENTS_KEPT) statements.set(text, statement);
      return {
        reader: statement.reader,
        all: (values) => explained(path, () => statement.all(values)),
        run: (values) => explained(path, () => statement.run(values)),
        iterate: (values) => statement.iterate(values),
      };
    },
  };
}

function explained<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (NO_BINARY.test(messageOf(cause))) throw noBinary(cause);
    const code = systemCodeOf(cause) ?? '';
    const [, problem = messageOf(cause), hint] = PROBLEMS.find(([known]) => known.test(code)) ?? [];
    throw new ReviewgapError(`Cannot use the database ${path}: ${problem}.`, {
      code: 'database',
      cause,
      ...(hint && { hint }),
    });
  }
}

function noBinary(cause: unknown): ReviewgapError {
  return new ReviewgapError(`The SQLite driver is not built for this Node (${process.version}).`, {
    hint: `Run "npm rebuild better-sqlite3" in ${packagePath()}. If npm holds back install scripts, allow that one first.`,
    code: 'database',
    cause,
  });
}
