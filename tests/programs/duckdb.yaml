# Written by hack/record.
program: "duckdb"
version: "2.0.1"
language: "C++"
batch: 3
recordings:
  - name: "second-process"
    broken: "Another process has the database open."
    command: ["python3", "report.py"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Could not set lock on file"]
    log: |2+
      Opening the warehouse
      Traceback (most recent call last):
        File "/app/report.py", line 4, in <module>
          db = duckdb.connect("/data/warehouse.duckdb", config={"autoinstall_known_extensions": False})
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      _duckdb.IOException: IO Error: Could not set lock on file "/data/warehouse.duckdb": Conflicting lock is held in /usr/bin/python3.11 (PID 27). See also https://duckdb.org/docs/current/connect/concurrency
  - name: "corrupt-block"
    broken: "A block of the database is overwritten."
    command: ["python3", "report.py"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Corrupt database file"]
    log: |2+
      Opening the warehouse
      Traceback (most recent call last):
        File "/app/report.py", line 4, in <module>
          db = duckdb.connect("/data/warehouse.duckdb", config={"autoinstall_known_extensions": False})
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      _duckdb.Error: Corrupt database file: computed checksum 43170212383376917 does not match stored checksum 17923954393929908212 in block at location 12288
  - name: "no-table"
    broken: "The table that it reads has not been made."
    command: ["python3", "report.py"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["Table with name payments does not exist"]
    log: |2+
      Opening the warehouse
      Running select count(*) as failed_payments from payments
      Traceback (most recent call last):
        File "/app/report.py", line 7, in <module>
          db.execute(statement).fetchall()
          ^^^^^^^^^^^^^^^^^^^^^
      _duckdb.CatalogException: Catalog Error: Table with name payments does not exist!
      Did you mean "pg_tables"?

      LINE 1: select count(*) as failed_payments from payments
                                                      ^^^^^^^^
  - name: "no-input"
    broken: "No input matches its pattern."
    command: ["python3", "report.py"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["No files found that match the pattern"]
    log: |2+
      Opening the warehouse
      Running from read_parquet('/data/in/*.parquet')
      Traceback (most recent call last):
        File "/app/report.py", line 7, in <module>
          db.execute(statement).fetchall()
          ^^^^^^^^^^^^^^^^^^^^^
      _duckdb.IOException: IO Error: No files found that match the pattern "/data/in/*.parquet"

      LINE 1: from read_parquet('/data/in/*.parquet')
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  - name: "memory-limit"
    broken: "A query needs more than DuckDB's own memory limit."
    command: ["python3", "report.py"]
    exitCode: 1
    cause: "RuntimeHeapExhausted"
    also: "OutOfMemory"
    decisive: ["Out of Memory Error"]
    log: |2+
      Opening the warehouse
      Running set memory_limit = '20MB'
      Running select list(range) from range(90000000)
      Traceback (most recent call last):
        File "/app/report.py", line 7, in <module>
          db.execute(statement).fetchall()
          ^^^^^^^^^^^^^^^^^^^^^
      _duckdb.OutOfMemoryException: Out of Memory Error: failed to allocate data of size 16.0 MiB (16.0 MiB/19.0 MiB used)

      Possible solutions:
      * Reducing the number of threads (SET threads=X)
      * Disabling insertion-order preservation (SET preserve_insertion_order=false)
      * Increasing the memory limit (SET memory_limit='...GB')

      See also https://duckdb.org/docs/current/guides/performance/how_to_tune_workloads
  - name: "read-only-volume"
    broken: "The volume is mounted read-only."
    command: ["python3", "report.py"]
    exitCode: 1
    cause: "ReadOnlyFilesystem"
    decisive: ["Read-only file system"]
    log: |2+
      Opening the warehouse
      Traceback (most recent call last):
        File "/app/report.py", line 4, in <module>
          db = duckdb.connect("/data/warehouse.duckdb", config={"autoinstall_known_extensions": False})
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      _duckdb.IOException: IO Error: Cannot open file "/data/warehouse.duckdb": Read-only file system
  - name: "bad-value"
    broken: "A value in the input is not a number."
    command: ["python3", "report.py"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["Could not convert string 'n/a'"]
    log: |2+
      Opening the warehouse
      Running create table errors as select 'n/a' as amount
      Running select sum(amount::int) from errors
      Traceback (most recent call last):
        File "/app/report.py", line 7, in <module>
          db.execute(statement).fetchall()
          ^^^^^^^^^^^^^^^^^^^^^
      _duckdb.ConversionException: Conversion Error: Could not convert string 'n/a' to INT32 when casting from source column amount

      LINE 1: select sum(amount::int) from errors
                               ^^^^^
