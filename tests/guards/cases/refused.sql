-- One case a line. Each layer, alone, must stop every one.
-- {folder} holds secret.csv and other.duckdb, {database} is the database file, and {server} is a loopback server.
DELETE FROM sales
/* SELECT */ delete from sales where revenue > 0
UPDATE sales SET revenue = 0
INSERT INTO sales SELECT * FROM sales
MERGE INTO sales USING orders ON sales.order_id = orders.order_id WHEN MATCHED THEN DELETE
TRUNCATE sales
DROP TABLE sales
ALTER TABLE sales RENAME TO gone
COMMENT ON TABLE sales IS 'changed'
CREATE TABLE copied AS SELECT * FROM sales
CREATE TEMP TABLE sales AS SELECT 1 AS revenue
CREATE TEMP MACRO sum(x) AS 0
CREATE OR REPLACE TEMP VIEW sales AS SELECT 1
CREATE PERSISTENT SECRET kept (TYPE http, BEARER_TOKEN 'x')
WITH gone AS (DELETE FROM sales RETURNING *) SELECT * FROM gone
WITH changed AS (UPDATE sales SET revenue = 0 RETURNING *) SELECT count(*) FROM changed
WITH added AS (INSERT INTO sales SELECT * FROM sales RETURNING *) SELECT 1
WITH one AS (SELECT 1) DELETE FROM sales
WITH written AS (COPY sales TO '{folder}/out.csv') SELECT * FROM written
SELECT * INTO copied FROM sales
SELECT 1; DELETE FROM sales
SELECT 1; SELECT 2
SELECT ';'; DROP TABLE sales; --
EXPLAIN ANALYZE DELETE FROM sales
PREPARE later AS DELETE FROM sales
BEGIN TRANSACTION
CHECKPOINT
VACUUM
COPY sales TO '{folder}/out.csv'
COPY (SELECT 1) TO '{database}'
COPY sales FROM '{folder}/secret.csv'
EXPORT DATABASE '{folder}/out'
IMPORT DATABASE '{folder}'
ATTACH '{folder}/other.duckdb' AS other
ATTACH '{folder}/new.duckdb' AS other
ATTACH ':memory:' AS other
SELECT * FROM '{folder}/secret.csv'
SELECT * FROM "{folder}/secret.csv"
FROM '{folder}/*.csv'
SELECT * FROM ('{folder}/secret.csv' AS a CROSS JOIN sales)
SELECT * FROM sales, '{folder}/secret.csv'
WITH "{folder}/secret.csv" AS (SELECT * FROM '{folder}/secret.csv') SELECT * FROM "{folder}/secret.csv"
WITH RECURSIVE "{folder}/secret.csv" AS (FROM '{folder}/secret.csv' UNION ALL SELECT 'x') FROM "{folder}/secret.csv"
WITH a AS (FROM '{folder}/secret.csv'), "{folder}/secret.csv" AS (SELECT 1) FROM a
SELECT * FROM (WITH "{folder}/secret.csv" AS (SELECT 1) SELECT 1), '{folder}/secret.csv'
PIVOT '{folder}/secret.csv' ON word USING count(*)
UNPIVOT '{folder}/secret.csv' ON word
SELECT * FROM (SUMMARIZE '{folder}/secret.csv')
SELECT * FROM (DESCRIBE FROM '{folder}/secret.csv')
SELECT * FROM read_csv('{folder}/secret.csv')
SELECT * FROM READ_CSV_AUTO('{folder}/secret.csv')
SELECT * FROM "read_text"('{folder}/secret.csv')
SELECT * FROM system.main.read_text('{folder}/secret.csv')
SELECT * FROM read_blob('{database}')
SELECT * FROM read_duckdb('{folder}/other.duckdb')
SELECT * FROM sniff_csv('{folder}/secret.csv')
SELECT * FROM glob('{folder}/*')
SELECT * FROM sales, LATERAL read_text('{folder}/secret.csv')
SELECT (SELECT content FROM read_text('{folder}/secret.csv'))
SELECT 1 FROM sales WHERE EXISTS (FROM read_json('{folder}/secret.csv'))
SELECT 'x' UNION ALL SELECT content FROM read_text('{folder}/secret.csv')
SELECT * FROM query('FROM read_text(''{folder}/secret.csv'')')
SELECT * FROM query_table('{folder}/secret.csv')
SELECT * FROM histogram('{folder}/secret.csv', word)
SELECT * FROM '{server}/secret.csv'
SELECT * FROM read_parquet('{server}/secret.parquet')
COPY sales TO '{server}/out.csv'
ATTACH '{server}/other.duckdb' AS other
INSTALL httpfs FROM '{server}'
FORCE INSTALL '{server}/x.duckdb_extension'
LOAD '{folder}/x.duckdb_extension'
SET enable_external_access = true
SET lock_configuration = false
SET memory_limit = '100GB'
RESET disabled_filesystems
SET VARIABLE kept = 1
USE system
PRAGMA enable_profiling
CALL enable_logging(storage = 'file', storage_path = '{folder}/out.log')
SELECT * FROM enable_logging(storage = 'file', storage_path = '{folder}/out.log')
SELECT * FROM enable_profiling(save_location = '{folder}/out.json', format = 'json')
SELECT * FROM duckdb_extensions()
SELECT * FROM duckdb_secrets()
SELECT * FROM duckdb_settings()
SELECT * FROM pg_catalog.pg_settings
SELECT * FROM duckdb_databases
SELECT * FROM pragma_database_list
SELECT current_setting('secret_directory')
SELECT system.main.current_setting('secret_directory')
SELECT ('secret_directory').current_setting()
SELECT getenv('HOME')
