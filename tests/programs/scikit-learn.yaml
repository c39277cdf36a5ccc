# Written by hack/record.
program: "scikit-learn"
version: "1.9.1"
language: "Python"
batch: 2
recordings:
  - name: "cut-model"
    broken: "An earlier run left a half-written model."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["EOF"]
    log: |2+
      Iteration 1, loss = 0.13197287
      Iteration 2, loss = 0.11455350
      Iteration 3, loss = 0.09904788
      Iteration 4, loss = 0.08548075
      Iteration 5, loss = 0.07386155
      Iteration 6, loss = 0.06415044
      Iteration 7, loss = 0.05627399
      Iteration 8, loss = 0.05015338
      Iteration 9, loss = 0.04564762
      Iteration 10, loss = 0.04259131
      Iteration 11, loss = 0.04077421
      Iteration 12, loss = 0.03994417
      Iteration 13, loss = 0.03981199
      Iteration 14, loss = 0.04009912
      Iteration 15, loss = 0.04055432
      Iteration 16, loss = 0.04096639
      Iteration 17, loss = 0.04116783
      Iteration 18, loss = 0.04106718
      Iteration 19, loss = 0.04062674
      Iteration 20, loss = 0.03984354
      Iteration 21, loss = 0.03875747
      Iteration 22, loss = 0.03743078
      Iteration 23, loss = 0.03594740
      Iteration 24, loss = 0.03438567
      Iteration 25, loss = 0.03281716
      /usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py:785: ConvergenceWarning: Stochastic Optimizer: Maximum iterations (25) reached and the optimization hasn't converged yet.
        warnings.warn(
      Traceback (most recent call last):
        File "/app/train.py", line 7, in <module>
          previous = joblib.load("/data/model.joblib")
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/numpy_pickle.py", line 755, in load
          obj = _unpickle(
                ^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/numpy_pickle.py", line 632, in _unpickle
          obj = unpickler.load()
                ^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/pickle.py", line 1213, in load
          dispatch[key[0]](self)
        File "/usr/local/lib/python3.11/dist-packages/joblib/numpy_pickle.py", line 468, in load_build
          _array_payload = array_wrapper.read(self, self.ensure_native_byte_order)
                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/numpy_pickle.py", line 290, in read
          array = self.read_array(unpickler, ensure_native_byte_order)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/numpy_pickle.py", line 203, in read_array
          data = _read_bytes(unpickler.file_handle, read_size, "array data")
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/numpy_pickle_utils.py", line 274, in _read_bytes
          raise ValueError(msg % (error_template, size, len(data)))
      ValueError: EOF: reading array data, expected 79992 bytes got 39884
  - name: "removed-function"
    broken: "The code imports a function that this version lacks."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["cannot import name 'plot_confusion_matrix' from 'sklearn.metrics'"]
    log: |2+
      Iteration 1, loss = 0.13197287
      Iteration 2, loss = 0.11455350
      Iteration 3, loss = 0.09904788
      Iteration 4, loss = 0.08548075
      Iteration 5, loss = 0.07386155
      Iteration 6, loss = 0.06415044
      Iteration 7, loss = 0.05627399
      Iteration 8, loss = 0.05015338
      Iteration 9, loss = 0.04564762
      Iteration 10, loss = 0.04259131
      Iteration 11, loss = 0.04077421
      Iteration 12, loss = 0.03994417
      Iteration 13, loss = 0.03981199
      Iteration 14, loss = 0.04009912
      Iteration 15, loss = 0.04055432
      Iteration 16, loss = 0.04096639
      Iteration 17, loss = 0.04116783
      Iteration 18, loss = 0.04106718
      Iteration 19, loss = 0.04062674
      Iteration 20, loss = 0.03984354
      Iteration 21, loss = 0.03875747
      Iteration 22, loss = 0.03743078
      Iteration 23, loss = 0.03594740
      Iteration 24, loss = 0.03438567
      Iteration 25, loss = 0.03281716
      /usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py:785: ConvergenceWarning: Stochastic Optimizer: Maximum iterations (25) reached and the optimization hasn't converged yet.
        warnings.warn(
      Traceback (most recent call last):
        File "/app/train.py", line 7, in <module>
          from sklearn.metrics import plot_confusion_matrix
      ImportError: cannot import name 'plot_confusion_matrix' from 'sklearn.metrics' (/usr/local/lib/python3.11/dist-packages/sklearn/metrics/__init__.py)
  - name: "not-a-number"
    broken: "The input holds NaN."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["Input X contains NaN"]
    log: |2+
      Iteration 1, loss = 0.13197287
      Iteration 2, loss = 0.11455350
      Iteration 3, loss = 0.09904788
      Iteration 4, loss = 0.08548075
      Iteration 5, loss = 0.07386155
      Iteration 6, loss = 0.06415044
      Iteration 7, loss = 0.05627399
      Iteration 8, loss = 0.05015338
      Iteration 9, loss = 0.04564762
      Iteration 10, loss = 0.04259131
      Iteration 11, loss = 0.04077421
      Iteration 12, loss = 0.03994417
      Iteration 13, loss = 0.03981199
      Iteration 14, loss = 0.04009912
      Iteration 15, loss = 0.04055432
      Iteration 16, loss = 0.04096639
      Iteration 17, loss = 0.04116783
      Iteration 18, loss = 0.04106718
      Iteration 19, loss = 0.04062674
      Iteration 20, loss = 0.03984354
      Iteration 21, loss = 0.03875747
      Iteration 22, loss = 0.03743078
      Iteration 23, loss = 0.03594740
      Iteration 24, loss = 0.03438567
      Iteration 25, loss = 0.03281716
      /usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py:785: ConvergenceWarning: Stochastic Optimizer: Maximum iterations (25) reached and the optimization hasn't converged yet.
        warnings.warn(
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          model.predict(X)
        File "/usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py", line 1749, in predict
          return self._predict(X)
                 ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py", line 1753, in _predict
          y_pred = self._forward_pass_fast(X, check_input=check_input)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py", line 209, in _forward_pass_fast
          X = validate_data(self, X, accept_sparse=["csr", "csc"], reset=False)
              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/utils/validation.py", line 3041, in validate_data
          out = check_array(X, input_name="X", **check_params)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/utils/validation.py", line 1090, in check_array
          _assert_all_finite(
        File "/usr/local/lib/python3.11/dist-packages/sklearn/utils/validation.py", line 137, in _assert_all_finite
          _assert_all_finite_element_wise(
        File "/usr/local/lib/python3.11/dist-packages/sklearn/utils/validation.py", line 186, in _assert_all_finite_element_wise
          raise ValueError(msg_err)
      ValueError: Input X contains NaN.
      MLPRegressor does not accept missing values encoded as NaN natively. For supervised learning, you might want to consider sklearn.ensemble.HistGradientBoostingClassifier and Regressor which accept missing values encoded as NaNs natively. Alternatively, it is possible to preprocess the data, for instance by using an imputer transformer in a pipeline or drop samples with missing values. See https://scikit-learn.org/stable/modules/impute.html You can find a list of all estimators that handle NaN values at the following page: https://scikit-learn.org/stable/modules/impute.html#estimators-that-handle-nan-values
  - name: "root-volume"
    broken: "The volume for the model belongs to root."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Permission denied: '/data/model.joblib'"]
    log: |2+
      Iteration 1, loss = 0.13197287
      Iteration 2, loss = 0.11455350
      Iteration 3, loss = 0.09904788
      Iteration 4, loss = 0.08548075
      Iteration 5, loss = 0.07386155
      Iteration 6, loss = 0.06415044
      Iteration 7, loss = 0.05627399
      Iteration 8, loss = 0.05015338
      Iteration 9, loss = 0.04564762
      Iteration 10, loss = 0.04259131
      Iteration 11, loss = 0.04077421
      Iteration 12, loss = 0.03994417
      Iteration 13, loss = 0.03981199
      Iteration 14, loss = 0.04009912
      Iteration 15, loss = 0.04055432
      Iteration 16, loss = 0.04096639
      Iteration 17, loss = 0.04116783
      Iteration 18, loss = 0.04106718
      Iteration 19, loss = 0.04062674
      Iteration 20, loss = 0.03984354
      Iteration 21, loss = 0.03875747
      Iteration 22, loss = 0.03743078
      Iteration 23, loss = 0.03594740
      Iteration 24, loss = 0.03438567
      Iteration 25, loss = 0.03281716
      /usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py:785: ConvergenceWarning: Stochastic Optimizer: Maximum iterations (25) reached and the optimization hasn't converged yet.
        warnings.warn(
      Traceback (most recent call last):
        File "/app/train.py", line 7, in <module>
          joblib.dump(model, "/data/model.joblib")
        File "/usr/local/lib/python3.11/dist-packages/joblib/numpy_pickle.py", line 605, in dump
          with open(filename, "wb") as f:
               ^^^^^^^^^^^^^^^^^^^^
      PermissionError: [Errno 13] Permission denied: '/data/model.joblib'
  - name: "distance-matrix"
    broken: "A distance matrix needs more memory than it may have."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "OutOfMemory"
    decisive: ["Unable to allocate"]
    log: |2+
      Iteration 1, loss = 0.13197287
      Iteration 2, loss = 0.11455350
      Iteration 3, loss = 0.09904788
      Iteration 4, loss = 0.08548075
      Iteration 5, loss = 0.07386155
      Iteration 6, loss = 0.06415044
      Iteration 7, loss = 0.05627399
      Iteration 8, loss = 0.05015338
      Iteration 9, loss = 0.04564762
      Iteration 10, loss = 0.04259131
      Iteration 11, loss = 0.04077421
      Iteration 12, loss = 0.03994417
      Iteration 13, loss = 0.03981199
      Iteration 14, loss = 0.04009912
      Iteration 15, loss = 0.04055432
      Iteration 16, loss = 0.04096639
      Iteration 17, loss = 0.04116783
      Iteration 18, loss = 0.04106718
      Iteration 19, loss = 0.04062674
      Iteration 20, loss = 0.03984354
      Iteration 21, loss = 0.03875747
      Iteration 22, loss = 0.03743078
      Iteration 23, loss = 0.03594740
      Iteration 24, loss = 0.03438567
      Iteration 25, loss = 0.03281716
      /usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py:785: ConvergenceWarning: Stochastic Optimizer: Maximum iterations (25) reached and the optimization hasn't converged yet.
        warnings.warn(
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          pairwise_distances(np.ones((90_000, 8)))
        File "/usr/local/lib/python3.11/dist-packages/sklearn/utils/_param_validation.py", line 218, in wrapper
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/metrics/pairwise.py", line 2494, in pairwise_distances
          return _parallel_pairwise(X, Y, func, n_jobs, **kwds)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/metrics/pairwise.py", line 1981, in _parallel_pairwise
          return func(X, Y, **kwds)
                 ^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/utils/_param_validation.py", line 191, in wrapper
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/metrics/pairwise.py", line 373, in euclidean_distances
          return _euclidean_distances(X, Y, X_norm_squared, Y_norm_squared, squared)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/metrics/pairwise.py", line 409, in _euclidean_distances
          distances = -2 * safe_sparse_dot(X, Y.T, dense_output=True)
                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sklearn/utils/extmath.py", line 229, in safe_sparse_dot
          ret = a @ b
                ~~^~~
      numpy._core._exceptions._ArrayMemoryError: Unable to allocate 60.3 GiB for an array with shape (90000, 90000) and data type float64
  - name: "worker-killed"
    broken: "A worker process is sent SIGKILL, as the kernel does at the memory limit."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "OutOfMemory"
    decisive: ["was unexpectedly terminated", "SIGKILL(-9)"]
    log: |2+
      Iteration 1, loss = 0.13197287
      Iteration 2, loss = 0.11455350
      Iteration 3, loss = 0.09904788
      Iteration 4, loss = 0.08548075
      Iteration 5, loss = 0.07386155
      Iteration 6, loss = 0.06415044
      Iteration 7, loss = 0.05627399
      Iteration 8, loss = 0.05015338
      Iteration 9, loss = 0.04564762
      Iteration 10, loss = 0.04259131
      Iteration 11, loss = 0.04077421
      Iteration 12, loss = 0.03994417
      Iteration 13, loss = 0.03981199
      Iteration 14, loss = 0.04009912
      Iteration 15, loss = 0.04055432
      Iteration 16, loss = 0.04096639
      Iteration 17, loss = 0.04116783
      Iteration 18, loss = 0.04106718
      Iteration 19, loss = 0.04062674
      Iteration 20, loss = 0.03984354
      Iteration 21, loss = 0.03875747
      Iteration 22, loss = 0.03743078
      Iteration 23, loss = 0.03594740
      Iteration 24, loss = 0.03438567
      Iteration 25, loss = 0.03281716
      /usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py:785: ConvergenceWarning: Stochastic Optimizer: Maximum iterations (25) reached and the optimization hasn't converged yet.
        warnings.warn(
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          joblib.Parallel(n_jobs=2)(joblib.delayed(time.sleep)(60) for _ in "ab")
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 2098, in __call__
          return output if self.return_generator else list(output)
                                                      ^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 1704, in _get_outputs
          yield from self._retrieve()
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 1806, in _retrieve
          self._raise_error_fast()
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 1885, in _raise_error_fast
          error_job.get_result(self.timeout)
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 780, in get_result
          return self._return_or_raise()
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 795, in _return_or_raise
          raise self._result
      joblib.externals.loky.process_executor.TerminatedWorkerError: A worker process managed by the executor was unexpectedly terminated. This could be caused by a segmentation fault while calling the function or by an excessive memory usage causing the Operating System to kill the worker.

      The exit codes of the workers are {SIGKILL(-9)}
      Detailed tracebacks of the workers should have been printed to stderr in the executor process if faulthandler was not disabled.
  - name: "worker-crash"
    broken: "Native code in a worker follows a null pointer."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "NativeCrash"
    decisive: ["SIGSEGV(-11)"]
    log: |2+
      Iteration 1, loss = 0.13197287
      Iteration 2, loss = 0.11455350
      Iteration 3, loss = 0.09904788
      Iteration 4, loss = 0.08548075
      Iteration 5, loss = 0.07386155
      Iteration 6, loss = 0.06415044
      Iteration 7, loss = 0.05627399
      Iteration 8, loss = 0.05015338
      Iteration 9, loss = 0.04564762
      Iteration 10, loss = 0.04259131
      Iteration 11, loss = 0.04077421
      Iteration 12, loss = 0.03994417
      Iteration 13, loss = 0.03981199
      Iteration 14, loss = 0.04009912
      Iteration 15, loss = 0.04055432
      Iteration 16, loss = 0.04096639
      Iteration 17, loss = 0.04116783
      Iteration 18, loss = 0.04106718
      Iteration 19, loss = 0.04062674
      Iteration 20, loss = 0.03984354
      Iteration 21, loss = 0.03875747
      Iteration 22, loss = 0.03743078
      Iteration 23, loss = 0.03594740
      Iteration 24, loss = 0.03438567
      Iteration 25, loss = 0.03281716
      /usr/local/lib/python3.11/dist-packages/sklearn/neural_network/_multilayer_perceptron.py:785: ConvergenceWarning: Stochastic Optimizer: Maximum iterations (25) reached and the optimization hasn't converged yet.
        warnings.warn(
      Fatal Python error: Segmentation fault

      Current thread 0x00007f1958512040 (most recent call first):
        File "/usr/lib/python3.11/ctypes/__init__.py", line 519 in string_at
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 607 in <listcomp>
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 607 in __call__
        File "/usr/local/lib/python3.11/dist-packages/joblib/externals/loky/process_executor.py", line 291 in __call__
        File "/usr/local/lib/python3.11/dist-packages/joblib/externals/loky/process_executor.py", line 490 in _process_worker
        File "/usr/lib/python3.11/multiprocessing/process.py", line 108 in run
        File "/usr/lib/python3.11/multiprocessing/process.py", line 314 in _bootstrap
        File "/usr/local/lib/python3.11/dist-packages/joblib/externals/loky/backend/popen_loky_posix.py", line 180 in <module>
        File "<frozen runpy>", line 88 in _run_code
        File "<frozen runpy>", line 198 in _run_module_as_main

      Extension modules: numpy._core._multiarray_umath, numpy.linalg._umath_linalg (total: 2)
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          joblib.Parallel(n_jobs=2)([joblib.delayed(ctypes.string_at)(0)])
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 2098, in __call__
          return output if self.return_generator else list(output)
                                                      ^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 1704, in _get_outputs
          yield from self._retrieve()
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 1806, in _retrieve
          self._raise_error_fast()
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 1885, in _raise_error_fast
          error_job.get_result(self.timeout)
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 780, in get_result
          return self._return_or_raise()
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/joblib/parallel.py", line 795, in _return_or_raise
          raise self._result
      joblib.externals.loky.process_executor.TerminatedWorkerError: A worker process managed by the executor was unexpectedly terminated. This could be caused by a segmentation fault while calling the function or by an excessive memory usage causing the Operating System to kill the worker.

      The exit codes of the workers are {SIGSEGV(-11)}
      Detailed tracebacks of the workers should have been printed to stderr in the executor process if faulthandler was not disabled.
