# Stands in for a database. It stops, and cannot start again, once its file is gone.
apiVersion: apps/v1
kind: Deployment
metadata: {name: db}
spec:
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: db
          image: busybox:lab
          command: [sh, -c, "cat /data/catalogue && httpd -p 5432 -h /data && while cat /data/catalogue; do sleep 1; done; exit 1"]
          ports: [{containerPort: 5432}]
          readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 1}
          volumeMounts: [{name: data, mountPath: /data}]
      initContainers:
        - name: create
          image: busybox:lab
          command: [touch, /data/catalogue]
          volumeMounts: [{name: data, mountPath: /data}]
      volumes: [{name: data, emptyDir: {}}]
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec:
  selector: {app: db}
  ports: [{port: 5432}]
