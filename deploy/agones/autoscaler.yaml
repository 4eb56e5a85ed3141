apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: handfast
spec:
  fleetName: handfast
  policy:
    type: Counter
    # All three sizes are in rooms, not servers.
    counter:
      key: rooms
      bufferSize: 50
      minCapacity: 100
      maxCapacity: 2000
