# Holds the results' claim for an hour, since `kubectl cp` cannot read from a pod that has ended.
apiVersion: v1
kind: Pod
metadata:
  name: headroom-results
  labels: {stage: results}
spec:
  restartPolicy: Never
  # As process 1, sleep ignores the request to stop.
  terminationGracePeriodSeconds: 1
  automountServiceAccountToken: false
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    # Without the console's group, tar fails at a disk's lost+found.
    fsGroup: 10001
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: reader
      image: headroom
      command: [sleep, '3600']
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: results, mountPath: /results, readOnly: true}
  volumes:
    - name: results
      persistentVolumeClaim: {claimName: headroom-results, readOnly: true}
