# One run. Its result stays on the claim, in a folder named after its pod. docs/agents.md has the steps.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: headroom-results
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 5Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: headroom-console
  labels: {stage: console}
spec:
  # A second attempt would start from the data that the first had changed.
  backoffLimit: 0
  template:
    metadata:
      labels: {app.kubernetes.io/name: headroom, app.kubernetes.io/component: console}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: console
          image: headroom
          args: [run, /workload/workload.yaml, --agents, 'headroom-agents:7878', --key, /key/fleet.key, --out, /results/$(POD)]
          env:
            - name: POD
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          envFrom:
            - secretRef: {name: headroom-database}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: key, mountPath: /key, readOnly: true}
            - {name: workload, mountPath: /workload, readOnly: true}
            - {name: results, mountPath: /results}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: key
          secret: {secretName: headroom-key, defaultMode: 0440}
        - name: workload
          configMap: {name: headroom-workload}
        - name: results
          persistentVolumeClaim: {claimName: headroom-results}
        - name: tmp
          emptyDir: {}
