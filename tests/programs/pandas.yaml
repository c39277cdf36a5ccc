# Written by hack/record.
program: "pandas"
version: "3.1.2"
language: "Python"
batch: 1
recordings:
  - name: "no-input"
    broken: "The day's input has not arrived."
    command: ["python3", "etl.py"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["No such file or directory: '/data/in/orders.csv'"]
    log: |2+
      2026-12-30 04:20:45,586 INFO starting the nightly run
      2026-12-30 04:20:45,722 WARNING 3 rows failed validation and were skipped
      Traceback (most recent call last):
        File "/app/etl.py", line 9, in <module>
          step.run(pd, orders)
        File "/app/step.py", line 2, in run
          pd.read_csv('/data/in/orders.csv')
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 1876, in read_csv
          return _read(filepath_or_buffer, kwds)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 425, in _read
          parser = TextFileReader(filepath_or_buffer, **kwds)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 2731, in __init__
          self._engine = self._make_engine(f, self.engine)
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 2998, in _make_engine
          self.handles = get_handle(
                         ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/common.py", line 954, in get_handle
          handle = open(handle, ioargs.mode)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^
      FileNotFoundError: [Errno 2] No such file or directory: '/data/in/orders.csv'
  - name: "cut-parquet"
    broken: "An earlier run left a half-written Parquet file."
    command: ["python3", "etl.py"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Parquet magic bytes not found in footer"]
    log: |2+
      2026-12-30 04:20:50,280 INFO starting the nightly run
      2026-12-30 04:20:50,355 WARNING 3 rows failed validation and were skipped
      Traceback (most recent call last):
        File "/app/etl.py", line 9, in <module>
          step.run(pd, orders)
        File "/app/step.py", line 2, in run
          pd.read_parquet('/data/state.parquet')
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parquet.py", line 760, in read_parquet
          return impl.read(
                 ^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parquet.py", line 296, in read
          pa_table = self.api.parquet.read_table(
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pyarrow/parquet/core.py", line 1936, in read_table
          dataset = ParquetDataset(
                    ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pyarrow/parquet/core.py", line 1493, in __init__
          [fragment], schema=schema or fragment.physical_schema,
                                       ^^^^^^^^^^^^^^^^^^^^^^^^
        File "pyarrow/_dataset.pyx", line 1547, in pyarrow._dataset.Fragment.physical_schema.__get__
        File "pyarrow/error.pxi", line 152, in pyarrow.lib.pyarrow_internal_check_status
        File "pyarrow/error.pxi", line 89, in pyarrow.lib.check_status
      pyarrow.lib.ArrowInvalid: Could not open Parquet input source '/data/state.parquet': Parquet magic bytes not found in footer. Either the file is corrupted or this is not a parquet file.
  - name: "no-excel"
    broken: "The optional Excel writer is not installed."
    command: ["python3", "etl.py"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["No module named 'openpyxl'"]
    log: |2+
      2026-12-30 04:20:45,585 INFO starting the nightly run
      2026-12-30 04:20:45,732 WARNING 3 rows failed validation and were skipped
      Traceback (most recent call last):
        File "/app/etl.py", line 9, in <module>
          step.run(pd, orders)
        File "/app/step.py", line 2, in run
          orders.to_excel('/data/orders.xlsx', engine='openpyxl')
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/generic.py", line 2268, in to_excel
          formatter.write(
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/formats/excel.py", line 1003, in write
          writer = ExcelWriter(
                   ^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/excel/_openpyxl.py", line 54, in __init__
          from openpyxl.workbook import Workbook
      ModuleNotFoundError: No module named 'openpyxl'
  - name: "huge-join"
    broken: "A join on a constant key needs more memory than it may have."
    command: ["python3", "etl.py"]
    exitCode: 1
    cause: "OutOfMemory"
    decisive: ["Unable to allocate"]
    log: |2+
      2026-12-30 04:20:50,863 INFO starting the nightly run
      2026-12-30 04:20:50,896 WARNING 3 rows failed validation and were skipped
      Traceback (most recent call last):
        File "/app/etl.py", line 9, in <module>
          step.run(pd, orders)
        File "/app/step.py", line 2, in run
          orders.merge(orders, on='shop')
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/frame.py", line 16192, in merge
          return merge(
                 ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/reshape/merge.py", line 405, in merge
          return op.get_result()
                 ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/reshape/merge.py", line 1137, in get_result
          join_index, left_indexer, right_indexer = self._get_join_info()
                                                    ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/reshape/merge.py", line 1447, in _get_join_info
          (left_indexer, right_indexer) = self._get_join_indexers()
                                          ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/reshape/merge.py", line 1421, in _get_join_indexers
          return get_join_indexers(
                 ^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/reshape/merge.py", line 2168, in get_join_indexers
          lidx, ridx = get_join_indexers_non_unique(lk, rk, sort, how)
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/reshape/merge.py", line 2209, in get_join_indexers_non_unique
          lidx, ridx = libjoin.inner_join(lkey, rkey, count, sort=sort)
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "pandas/_libs/join.pyx", line 50, in pandas._libs.join.inner_join
      numpy._core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array with shape (10000000000,) and data type int64
  - name: "full-volume"
    broken: "The output volume is nearly full."
    command: ["python3", "etl.py"]
    exitCode: 1
    cause: "DiskFull"
    decisive: ["No space left on device"]
    log: |2+
      2026-12-30 04:20:50,783 INFO starting the nightly run
      2026-12-30 04:20:50,860 WARNING 3 rows failed validation and were skipped
      Traceback (most recent call last):
        File "/app/etl.py", line 9, in <module>
          step.run(pd, orders)
        File "/app/step.py", line 2, in run
          orders.to_csv('/data/orders.csv')
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/generic.py", line 4026, in to_csv
          return DataFrameRenderer(formatter).to_csv(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/formats/format.py", line 1027, in to_csv
          csv_formatter.save()
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/formats/csvs.py", line 272, in save
          self._save()
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/formats/csvs.py", line 277, in _save
          self._save_body()
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/formats/csvs.py", line 315, in _save_body
          self._save_chunk(start_i, end_i)
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/formats/csvs.py", line 330, in _save_chunk
          libwriters.write_csv_rows(
        File "pandas/_libs/writers.pyx", line 56, in pandas._libs.writers.write_csv_rows
      OSError: [Errno 28] No space left on device
  - name: "renamed-column"
    broken: "The code reads a column that the frame lacks."
    command: ["python3", "etl.py"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["KeyError: 'TOTAL_NET'"]
    log: |2+
      2026-12-30 04:20:51,302 INFO starting the nightly run
      2026-12-30 04:20:51,360 WARNING 3 rows failed validation and were skipped
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/indexes/base.py", line 3816, in get_loc
          return self._engine.get_loc(casted_key)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "pandas/_libs/index.pyx", line 172, in pandas._libs.index.IndexEngine.get_loc
        File "pandas/_libs/index.pyx", line 201, in pandas._libs.index.IndexEngine.get_loc
        File "pandas/_libs/hashtable_class_helper.pxi", line 7726, in pandas._libs.hashtable.PyObjectHashTable.get_item
        File "pandas/_libs/hashtable_class_helper.pxi", line 7734, in pandas._libs.hashtable.PyObjectHashTable.get_item
      KeyError: 'TOTAL_NET'

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/app/etl.py", line 9, in <module>
          step.run(pd, orders)
        File "/app/step.py", line 2, in run
          print(orders['TOTAL_NET'].sum())
                ~~~~~~^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/frame.py", line 4330, in __getitem__
          indexer = self.columns.get_loc(key)
                    ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/core/indexes/base.py", line 3823, in get_loc
          raise KeyError(key) from err
      KeyError: 'TOTAL_NET'
  - name: "feed-gone"
    broken: "The feed answers 404."
    command: ["python3", "etl.py"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["HTTP Error 404"]
    log: |2+
      2026-12-30 04:20:54,271 INFO starting the nightly run
      2026-12-30 04:20:54,306 WARNING 3 rows failed validation and were skipped
      Traceback (most recent call last):
        File "/app/etl.py", line 9, in <module>
          step.run(pd, orders)
        File "/app/step.py", line 2, in run
          pd.read_csv('http://api.shop.invalid:8000/rates.csv')
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 1876, in read_csv
          return _read(filepath_or_buffer, kwds)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 425, in _read
          parser = TextFileReader(filepath_or_buffer, **kwds)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 2731, in __init__
          self._engine = self._make_engine(f, self.engine)
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/parsers/readers.py", line 2998, in _make_engine
          self.handles = get_handle(
                         ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/common.py", line 782, in get_handle
          ioargs = _get_filepath_or_buffer(
                   ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/common.py", line 413, in _get_filepath_or_buffer
          with urlopen(req_info) as req:
               ^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pandas/io/common.py", line 290, in urlopen
          return urllib.request.urlopen(*args, **kwargs)  # noqa: TID251
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/urllib/request.py", line 216, in urlopen
          return opener.open(url, data, timeout)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/urllib/request.py", line 525, in open
          response = meth(req, response)
                     ^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/urllib/request.py", line 634, in http_response
          response = self.parent.error(
                     ^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/urllib/request.py", line 563, in error
          return self._call_chain(*args)
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/urllib/request.py", line 496, in _call_chain
          result = func(*args)
                   ^^^^^^^^^^^
        File "/usr/lib/python3.11/urllib/request.py", line 643, in http_error_default
          raise HTTPError(req.full_url, code, msg, hdrs, fp)
      urllib.error.HTTPError: HTTP Error 404: Not Found
