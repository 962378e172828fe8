# One game in one pod. Copy this file for each game, under another name. docs/operating.md says what to make first.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: game
spec:
  replicas: 1 # all viewers of a game must reach the same process
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: game
  template:
    metadata:
      labels:
        app: game
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
      containers:
        - name: w3cs
          image: w3cs # as you have built and pushed it
          workingDir: /game
          args:
            - run
            - --host=0.0.0.0
            - --port=8443
            - --metrics-port=9090
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            - /game/game.exe
          envFrom:
            - secretRef:
                name: game-tokens # W3CS_VIEW_TOKEN and W3CS_CONTROL_TOKEN
          ports:
            - { name: https, containerPort: 8443 }
            - { name: webtransport, containerPort: 8443, protocol: UDP }
            - { name: metrics, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 2
            failureThreshold: 90 # Wine makes its prefix at the first start
          livenessProbe:
            httpGet: { path: /healthz, port: metrics }
            timeoutSeconds: 5
          resources:
            requests: { cpu: "1", memory: 2Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: game, mountPath: /game }
            - { name: tls, mountPath: /tls, readOnly: true }
      volumes:
        - name: game
          persistentVolumeClaim:
            claimName: game-files
        - name: tls
          secret:
            secretName: game-tls
---
apiVersion: v1
kind: Service
metadata:
  name: game
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # so that the log has the viewers' own addresses
  selector:
    app: game
  ports: # the page looks for WebTransport at its own port number
    - { name: https, port: 443, targetPort: https }
    - { name: webtransport, port: 443, targetPort: webtransport, protocol: UDP }
