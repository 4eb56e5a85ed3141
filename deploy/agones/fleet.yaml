# docs/fleet.md explains these three manifests.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: handfast
spec:
  replicas: 1
  scheduling: Packed
  # An update spares servers that are Allocated. This label tells them to drain.
  allocationOverflow:
    labels:
      handfast-drain: "true"
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 27614
      counters:
        rooms:
          count: 0
          capacity: 100 # the same as --max-rooms
      health:
        initialDelaySeconds: 5
        periodSeconds: 5
        failureThreshold: 3
      eviction:
        safe: OnUpgrade
      template:
        spec:
          terminationGracePeriodSeconds: 3600 # longer than --agones-drain-seconds
          # A Service named handfast-server would otherwise set HANDFAST_SERVER_PORT.
          enableServiceLinks: false
          containers:
            - name: server
              image: handfast-server:latest # replace it with where you pushed the image
              args:
                - --agones
                - --agones-drain-seconds=3500
                - --max-rooms=100
                - --ephemeral
                - --accept-offered-saves
                - --no-lan
                - --log-format=json
                - --metrics-bind=0.0.0.0
                - --metrics-port=9614
                - --admin-socket=/run/handfast/admin.sock
              resources:
                requests:
                  cpu: 250m
                  memory: 128Mi
                limits:
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: run
                  mountPath: /run/handfast
          volumes:
            - name: run
              emptyDir: {}
