import type { ColumnDefinitionBuilder, Kysely, Migration } from 'kysely';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const key = (column: ColumnDefinitionBuilder) => column.primaryKey().notNull();
const repo = (column: ColumnDefinitionBuilder) => column.notNull().references('repos.id');
const pull = (column: ColumnDefinitionBuilder) => key(column).references('pulls.id');

/** Applied in the order of their names. A released one never changes: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-pulls': {
    async up(db) {
      await createWorkspaceTables(db);
      await createPullTables(db);
      await createProgressTables(db);
    },
  },
  '002-writing': {
    async up({ schema }) {
      await schema
        .createTable('pull_writing')
        .addColumn('pull_id', 'integer', pull)
        .addColumn('stamp', 'text', required)
        .addColumn('writing', 'text', required)
        .execute();
    },
  },
};

async function createWorkspaceTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('facts')
    .addColumn('name', 'text', key)
    .addColumn('value', 'text', required)
    .execute();
  await schema
    .createTable('repos')
    .addColumn('id', 'integer', key)
    .addColumn('name', 'text', required)
    .addColumn('github_id', 'integer', (column) => column.unique())
    .execute();
  await schema
    .createTable('repo_names')
    .addColumn('key', 'text', key)
    .addColumn('repo_id', 'integer', repo)
    .execute();
  await schema
    .createTable('tracking_searches')
    .addColumn('repo_id', 'integer', (column) => repo(column).primaryKey())
    .addColumn('search', 'text', required)
    .execute();
}

async function createPullTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('pulls')
    .addColumn('id', 'integer', key)
    .addColumn('repo_id', 'integer', repo)
    .addColumn('number', 'integer', required)
    .addColumn('closed_at', 'text')
    .addColumn('updated_at', 'text', required)
    .addColumn('head_sha', 'text', required)
    .addColumn('fingerprint', 'text', required)
    .addColumn('source', 'text', required)
    .addColumn('unsettled', 'integer', required)
    .addUniqueConstraint('pulls_number', ['repo_id', 'number'])
    .execute();
  await schema
    .createTable('pull_records')
    .addColumn('pull_id', 'integer', pull)
    .addColumn('record', 'text', required)
    .execute();
  await schema
    .createTable('pull_classes')
    .addColumn('pull_id', 'integer', pull)
    .addColumn('stamp', 'text', required)
    .addColumn('classified', 'text', required)
    .execute();
}

async function createProgressTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('pending_pulls')
    .addColumn('repo_id', 'integer', repo)
    .addColumn('number', 'integer', required)
    .addColumn('closed_at', 'text', required)
    .addColumn('updated_at', 'text', required)
    .addColumn('reason', 'text')
    .addPrimaryKeyConstraint('pending_pulls_number', ['repo_id', 'number'])
    .execute();
  await schema
    .createTable('listed_periods')
    .addColumn('repo_id', 'integer', repo)
    .addColumn('since', 'text', required)
    .addColumn('until', 'text', required)
    .addColumn('watermark', 'text')
    .addPrimaryKeyConstraint('listed_periods_start', ['repo_id', 'since'])
    .execute();
  await schema
    .createTable('list_etags')
    .addColumn('repo_id', 'integer', (column) => repo(column).primaryKey())
    .addColumn('etag', 'text', required)
    .addColumn('watermark', 'text', required)
    .execute();
}
