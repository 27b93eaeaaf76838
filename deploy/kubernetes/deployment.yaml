apiVersion: apps/v1
kind: Deployment
metadata:
  name: wirefu
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: wirefu}
  template:
    metadata:
      labels: {app: wirefu}
    spec:
      automountServiceAccountToken: false
      # Or the Service's name would set WIREFU_PORT to a URL.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: wirefu
          image: wirefu
          ports:
            - {name: http, containerPort: 8420}
          envFrom:
            - configMapRef: {name: wirefu}
          env:
            - name: WIREFU_DB
              valueFrom:
                secretKeyRef: {name: wirefu, key: db}
            - name: WIREFU_HOST_KEY
              valueFrom:
                secretKeyRef: {name: wirefu, key: host-key}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 3
            # A short absence of Postgres is better told to players than hidden behind a 503.
            failureThreshold: 6
          lifecycle:
            # Time for the ingress to stop sending newcomers here.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: scratch
          emptyDir: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wirefu
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: wirefu}
