# Keeps room for 400 more players, on up to twenty servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: breakout
spec:
  fleetName: breakout
  policy:
    type: Counter
    counter:
      key: players
      bufferSize: 400
      minCapacity: 500 # must be above bufferSize
      maxCapacity: 10000
