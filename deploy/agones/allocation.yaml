# kubectl create -f allocation.yaml -o json | handfast-server invite-from-allocation
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # A server that is in use is filled before a fresh one is begun.
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: handfast
      counters:
        rooms:
          minAvailable: 1
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: handfast
      counters:
        rooms:
          minAvailable: 1
  priorities:
    - type: Counter
      key: rooms
      order: Ascending
  # The server takes it off again, when the room closes or if nobody comes.
  counters:
    rooms:
      action: Increment
      amount: 1
