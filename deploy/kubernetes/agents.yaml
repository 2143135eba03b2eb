# The agents, behind a headless service whose name resolves to all of them. docs/agents.md has the steps.
apiVersion: v1
kind: Service
metadata:
  name: headroom-agents
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: headroom, app.kubernetes.io/component: agent}
  ports:
    - {name: grpc, port: 7878}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: headroom-agents
spec:
  replicas: 3
  # A rolling update would need room for a further agent, and mix old agents with new.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: headroom, app.kubernetes.io/component: agent}
  template:
    metadata:
      labels: {app.kubernetes.io/name: headroom, app.kubernetes.io/component: agent}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: headroom, app.kubernetes.io/component: agent}
      containers:
        - name: agent
          image: headroom
          args: [agent, --listen, '0.0.0.0:7878', --key, /key/fleet.key]
          ports:
            - {name: grpc, containerPort: 7878}
          readinessProbe:
            tcpSocket: {port: grpc}
          # There is no CPU limit, as its throttling would show as generator lag.
          resources:
            requests: {cpu: '1', memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: key, mountPath: /key, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: key
          secret: {secretName: headroom-key, defaultMode: 0440}
        - name: tmp
          emptyDir: {}
