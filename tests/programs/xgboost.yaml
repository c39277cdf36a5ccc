# Written by hack/record.
program: "xgboost"
version: "3.2.0"
language: "C++"
batch: 4
recordings:
  - name: "cut-checkpoint"
    broken: "An earlier run left a half-written checkpoint."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["got: \"EOF\""]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:52:48] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          xgb.train(params, data, 20, xgb_model="/data/model.json")
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 751, in inner_f
          return func(**kwargs)
                 ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/xgboost/training.py", line 183, in train
          bst = Booster(params, [dtrain] + [d[0] for d in evals], model_file=xgb_model)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 1969, in __init__
          self.load_model(model_file)
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 3050, in load_model
          _check_call(_LIB.XGBoosterLoadModel(self.handle, c_str(fname)))
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 324, in _check_call
          raise XGBoostError(py_str(_LIB.XGBGetLastError()))
      xgboost.core.XGBoostError: [04:52:48] /workspace/src/common/json.cc:409: Expecting: """, got: "EOF", around character position: 5535
          "split_t
          ~~~~~~~^
      Stack trace:
        [bt] (0) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x11031e) [0x7f188b41631e]
        [bt] (1) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x225ac9) [0x7f188b52bac9]
        [bt] (2) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x22f9fa) [0x7f188b5359fa]
        [bt] (3) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x2274ae) [0x7f188b52d4ae]
        [bt] (4) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x229fbc) [0x7f188b52ffbc]
        [bt] (5) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x2263d6) [0x7f188b52c3d6]
        [bt] (6) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x226555) [0x7f188b52c555]
        [bt] (7) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x226395) [0x7f188b52c395]
        [bt] (8) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x22a100) [0x7f188b530100]


  - name: "no-model"
    broken: "The model to compare with is not on the volume."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["No such file or directory"]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:52:47] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          champion = xgb.Booster(model_file="/data/champion.json")
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 1969, in __init__
          self.load_model(model_file)
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 3050, in load_model
          _check_call(_LIB.XGBoosterLoadModel(self.handle, c_str(fname)))
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 324, in _check_call
          raise XGBoostError(py_str(_LIB.XGBGetLastError()))
      xgboost.core.XGBoostError: [04:52:47] /workspace/src/common/io.cc:144: Opening /data/champion.json failed: No such file or directory
      Stack trace:
        [bt] (0) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x11031e) [0x7f7b1be5131e]
        [bt] (1) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x2212d6) [0x7f7b1bf622d6]
        [bt] (2) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x7ac7b) [0x7f7b1bdbbc7b]
        [bt] (3) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(XGBoosterLoadModel+0x53f) [0x7f7b1bdbc80f]
        [bt] (4) /lib/x86_64-linux-gnu/libffi.so.8(+0x6f7a) [0x7f7b231a4f7a]
        [bt] (5) /lib/x86_64-linux-gnu/libffi.so.8(+0x640e) [0x7f7b231a440e]
        [bt] (6) /lib/x86_64-linux-gnu/libffi.so.8(ffi_call+0xcd) [0x7f7b231a4b0d]
        [bt] (7) /usr/lib/python3.11/lib-dynload/_ctypes.cpython-311-x86_64-linux-gnu.so(+0xa40f) [0x7f7b20d8340f]
        [bt] (8) /usr/lib/python3.11/lib-dynload/_ctypes.cpython-311-x86_64-linux-gnu.so(+0x9661) [0x7f7b20d82661]


  - name: "bad-parameter"
    broken: "The settings file names an objective that does not exist."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Unknown objective function"]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:52:47] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/app/train.py", line 9, in <module>
          xgb.train(json.load(open("params.json")), data)
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 751, in inner_f
          return func(**kwargs)
                 ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/xgboost/training.py", line 200, in train
          bst.update(dtrain, iteration=i, fobj=obj)
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 2390, in update
          _check_call(
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 324, in _check_call
          raise XGBoostError(py_str(_LIB.XGBGetLastError()))
      xgboost.core.XGBoostError: [04:52:47] /workspace/src/objective/objective.cc:27: Unknown objective function: `binary:logloss`
      Objective candidate: survival:aft
      Objective candidate: binary:hinge
      Objective candidate: rank:ndcg
      Objective candidate: rank:pairwise
      Objective candidate: rank:map
      Objective candidate: multi:softmax
      Objective candidate: multi:softprob
      Objective candidate: reg:quantileerror
      Objective candidate: reg:squarederror
      Objective candidate: reg:logistic
      Objective candidate: binary:logistic
      Objective candidate: binary:logitraw
      Objective candidate: reg:gamma
      Objective candidate: reg:linear
      Objective candidate: reg:squaredlogerror
      Objective candidate: reg:pseudohubererror
      Objective candidate: count:poisson
      Objective candidate: survival:cox
      Objective candidate: reg:tweedie
      Objective candidate: reg:absoluteerror

      Stack trace:
        [bt] (0) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x11031e) [0x7f98ee45131e]
        [bt] (1) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x85c9bd) [0x7f98eeb9d9bd]
        [bt] (2) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x5e8dcc) [0x7f98ee929dcc]
        [bt] (3) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x5fde9e) [0x7f98ee93ee9e]
        [bt] (4) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x5f3a86) [0x7f98ee934a86]
        [bt] (5) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(XGBoosterUpdateOneIter+0x4f) [0x7f98ee3b726f]
        [bt] (6) /lib/x86_64-linux-gnu/libffi.so.8(+0x6f7a) [0x7f98f2cd3f7a]
        [bt] (7) /lib/x86_64-linux-gnu/libffi.so.8(+0x640e) [0x7f98f2cd340e]
        [bt] (8) /lib/x86_64-linux-gnu/libffi.so.8(ffi_call+0xcd) [0x7f98f2cd3b0d]


  - name: "no-plotting"
    broken: "The optional plotting package is not installed."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["No module named 'matplotlib'"]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:52:49] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/xgboost/plotting.py", line 87, in plot_importance
          import matplotlib.pyplot as plt
      ModuleNotFoundError: No module named 'matplotlib'

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          xgb.plot_importance(model)
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 751, in inner_f
          return func(**kwargs)
                 ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/xgboost/plotting.py", line 89, in plot_importance
          raise ImportError("You must install matplotlib to plot importance") from e
      ImportError: You must install matplotlib to plot importance
  - name: "fewer-features"
    broken: "The code predicts from more columns than it trained on."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["Number of columns does not match number of features in booster"]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:52:50] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          model.predict(xgb.DMatrix(np.ones((5, 9))))
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 751, in inner_f
          return func(**kwargs)
                 ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 2715, in predict
          _check_call(
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 324, in _check_call
          raise XGBoostError(py_str(_LIB.XGBGetLastError()))
      xgboost.core.XGBoostError: [04:52:50] /workspace/src/learner.cc:1289: Check failed: learner_model_param_.num_feature >= p_fmat->Info().num_col_ (6 vs. 9) : Number of columns does not match number of features in booster.
      Stack trace:
        [bt] (0) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x11031e) [0x7f671aa2931e]
        [bt] (1) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x5eb696) [0x7f671af04696]
        [bt] (2) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x5f4b93) [0x7f671af0db93]
        [bt] (3) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(XGBoosterPredictFromDMatrix+0x362) [0x7f671a99e5d2]
        [bt] (4) /lib/x86_64-linux-gnu/libffi.so.8(+0x6f7a) [0x7f671f94ff7a]
        [bt] (5) /lib/x86_64-linux-gnu/libffi.so.8(+0x640e) [0x7f671f94f40e]
        [bt] (6) /lib/x86_64-linux-gnu/libffi.so.8(ffi_call+0xcd) [0x7f671f94fb0d]
        [bt] (7) /usr/lib/python3.11/lib-dynload/_ctypes.cpython-311-x86_64-linux-gnu.so(+0xa40f) [0x7f671f99840f]
        [bt] (8) /usr/lib/python3.11/lib-dynload/_ctypes.cpython-311-x86_64-linux-gnu.so(+0x9661) [0x7f671f997661]


  - name: "dense-matrix"
    broken: "Its predictions need more memory than it may have."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "OutOfMemory"
    decisive: ["bad_alloc"]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:52:50] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          xgb.train({"objective": "multi:softprob", "num_class": 9_000_000}, data)
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 751, in inner_f
          return func(**kwargs)
                 ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/xgboost/training.py", line 200, in train
          bst.update(dtrain, iteration=i, fobj=obj)
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 2390, in update
          _check_call(
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 324, in _check_call
          raise XGBoostError(py_str(_LIB.XGBGetLastError()))
      xgboost.core.XGBoostError: std::bad_alloc
  - name: "no-bucket-variable"
    broken: "MODEL_DIR is not set."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "MissingEnvVar"
    decisive: ["KeyError: 'MODEL_DIR'"]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:52:50] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/app/train.py", line 9, in <module>
          model.save_model(os.environ["MODEL_DIR"] + "/model.json")
                           ~~~~~~~~~~^^^^^^^^^^^^^
        File "<frozen os>", line 679, in __getitem__
      KeyError: 'MODEL_DIR'
  - name: "root-volume"
    broken: "The volume for the model belongs to root."
    command: ["python3", "train.py"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Permission denied"]
    log: |2+
      /usr/local/lib/python3.11/dist-packages/xgboost/training.py:200: UserWarning: [04:55:32] WARNING: /workspace/src/learner.cc:782: 
      Parameters: { "silent" } are not used.

        bst.update(dtrain, iteration=i, fobj=obj)
      [0]	train-error:0.00000
      [1]	train-error:0.00000
      [2]	train-error:0.00000
      [3]	train-error:0.00000
      [4]	train-error:0.00000
      [5]	train-error:0.00000
      [6]	train-error:0.00000
      [7]	train-error:0.00000
      [8]	train-error:0.00000
      [9]	train-error:0.00000
      [10]	train-error:0.00000
      [11]	train-error:0.00000
      [12]	train-error:0.00000
      [13]	train-error:0.00000
      [14]	train-error:0.00000
      [15]	train-error:0.00000
      [16]	train-error:0.00000
      [17]	train-error:0.00000
      [18]	train-error:0.00000
      [19]	train-error:0.00000
      Traceback (most recent call last):
        File "/app/train.py", line 8, in <module>
          model.save_model("/data/model.json")
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 2980, in save_model
          _check_call(_LIB.XGBoosterSaveModel(self.handle, c_str(fname)))
        File "/usr/local/lib/python3.11/dist-packages/xgboost/core.py", line 324, in _check_call
          raise XGBoostError(py_str(_LIB.XGBGetLastError()))
      xgboost.core.XGBoostError: [04:55:32] /workspace/dmlc-core/src/io/local_filesys.cc:224: Check failed: allow_null:  LocalFileSystem::Open "/data/model.json": Permission denied
      Stack trace:
        [bt] (0) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0x11031e) [0x7f9245f7131e]
        [bt] (1) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0xb661c5) [0x7f92469c71c5]
        [bt] (2) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(+0xb4bf9a) [0x7f92469acf9a]
        [bt] (3) /usr/local/lib/python3.11/dist-packages/xgboost/lib/libxgboost.so(XGBoosterSaveModel+0x38) [0x7f9245ed73c8]
        [bt] (4) /lib/x86_64-linux-gnu/libffi.so.8(+0x6f7a) [0x7f924aee0f7a]
        [bt] (5) /lib/x86_64-linux-gnu/libffi.so.8(+0x640e) [0x7f924aee040e]
        [bt] (6) /lib/x86_64-linux-gnu/libffi.so.8(ffi_call+0xcd) [0x7f924aee0b0d]
        [bt] (7) /usr/lib/python3.11/lib-dynload/_ctypes.cpython-311-x86_64-linux-gnu.so(+0xa40f) [0x7f924af2940f]
        [bt] (8) /usr/lib/python3.11/lib-dynload/_ctypes.cpython-311-x86_64-linux-gnu.so(+0x9661) [0x7f924af28661]


