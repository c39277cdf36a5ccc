apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-10T09:40:00Z'
    labels:
      pod-template-hash: 7d9f8c6b4
    name: api-7d9f8c6b4-x2kqp
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: api-7d9f8c6b4
      uid: 1ac78334-d755-0192-46a3-63c650458734
    uid: 59d3442f-e08f-8559-5955-a10ee47d429f
  spec:
    containers:
    - image: registry.example.com/app:1
      name: app
      resources:
        limits:
          memory: 8Gi
    nodeName: node-1
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: '2026-03-10T09:50:00Z'
      message: 'Node didn''t have enough resource: memory, requested: 8589934592, used: 4294967296, capacity: 10737418240'
      reason: Deferred
      status: 'True'
      type: PodResizePending
    - lastTransitionTime: '2026-03-10T09:40:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-03-10T09:40:00Z'
      status: 'True'
      type: Initialized
    - lastTransitionTime: '2026-03-10T09:40:00Z'
      status: 'False'
      type: Ready
    containerStatuses:
    - containerID: containerd://ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
      image: registry.example.com/app:1
      imageID: ''
      lastState:
        terminated:
          containerID: containerd://ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
          exitCode: 137
          finishedAt: '2026-03-10T09:59:30Z'
          reason: OOMKilled
          startedAt: '2026-03-10T09:55:00Z'
      name: app
      ready: false
      resources:
        limits:
          memory: 256Mi
      restartCount: 3
      state:
        waiting:
          message: back-off 40s
          reason: CrashLoopBackOff
    phase: Running
    startTime: '2026-03-10T09:40:00Z'
kind: List
