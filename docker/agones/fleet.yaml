# Identical servers, all with the key in the Secret breakout-key. See docs/hosting.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: breakout
spec:
  # No replicas: the autoscaler sets them, and applying a lower number would retire busy servers.
  scheduling: Packed
  # Agones never removes an allocated server. It marks those that an upgrade or a scale-down leaves
  # over, and each then shows no room, and stops when it is empty or after this long.
  allocationOverflow:
    annotations:
      breakout/retire-within-seconds: "3600"
  template:
    spec:
      # A node may be drained, but no match is ended just to pack the cluster tighter.
      eviction:
        safe: OnUpgrade # GKE Autopilot lacks this value: use Always there
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 19760
          protocol: TCPUDP # one port number for both
      health: # the server pings every 2 s
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 500 # the same as BREAKOUT_MAX_PLAYERS
      template:
        spec:
          # Otherwise a Service named breakout makes Kubernetes set BREAKOUT_PORT to a URL.
          enableServiceLinks: false
          terminationGracePeriodSeconds: 270 # above BREAKOUT_DRAIN
          securityContext:
            fsGroup: 65532
          containers:
            - name: server
              image: breakout-server:1.0.0 # replace with the name that you pushed it under
              env:
                - {name: BREAKOUT_KEY, value: /key/server.key}
                - {name: BREAKOUT_MAX_PLAYERS, value: "500"}
                - {name: BREAKOUT_DRAIN, value: "240"} # a pod's rooms end with it
                - {name: BREAKOUT_LOG_FORMAT, value: json}
              resources:
                requests: {cpu: "1", memory: 128Mi}
                limits: {memory: 256Mi} # no CPU limit: throttling makes ticks late
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: key, mountPath: /key, readOnly: true}
                - {name: data, mountPath: /data}
          volumes:
            - name: key
              secret: {secretName: breakout-key, defaultMode: 0440}
            - name: data # scores and bans belong to one server, and end with it
              emptyDir: {}
