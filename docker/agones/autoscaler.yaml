# Keeps room for 400 more players, on up to twenty servers.
# Needs Agones 1.59: before it, this policy deletes and remakes the spare server again and again.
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
