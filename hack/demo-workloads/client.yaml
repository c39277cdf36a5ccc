# One client of database.yaml's database. It waits for the database once, and after that stops when it cannot reach it.
apiVersion: apps/v1
kind: Deployment
metadata: {name: CLIENT_NAME}
spec:
  replicas: 2
  selector:
    matchLabels: {app: CLIENT_NAME}
  template:
    metadata:
      labels: {app: CLIENT_NAME}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: busybox:lab
          env: [{name: REQUEST_TIMEOUT, value: "30"}]
          command:
            - sh
            - -c
            - |
              case $REQUEST_TIMEOUT in *[!0-9]*) echo "FATAL invalid value for REQUEST_TIMEOUT: not a number"; exit 1 ;; esac
              query() { wget -q -O /dev/null http://db:5432/catalogue; }
              [ -e /state/began ] || { until query 2>/dev/null; do sleep 1; done; touch /state/began; }
              while query; do touch /tmp/ready; sleep 1; done
              exit 1
          readinessProbe: {exec: {command: [test, -e, /tmp/ready]}, periodSeconds: 1}
          volumeMounts: [{name: state, mountPath: /state}]
      volumes: [{name: state, emptyDir: {}}]
