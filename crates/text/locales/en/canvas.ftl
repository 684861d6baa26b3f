canvas-in = In
canvas-read-write = Read/Write
canvas-out = Out
canvas-tasks-time = Tasks/Time
canvas-five-minutes = 5 min
canvas-queued = Queued
canvas-queued-count = Queued { $count }
canvas-from = From
canvas-to = To
canvas-name = Name
canvas-full = Full
canvas-site-to-site = Site-to-site

canvas-connection = Connection from { $from } to { $to }

canvas-running = Running

canvas-held = Held
canvas-disk-full = Disk full
canvas-held-by = Held by back pressure: the queue to { $name } is full
canvas-waiting-outside = { $count } waiting outside
canvas-lost = { $count } lost
canvas-assumed = ≈ Some of its rates are assumed
canvas-finding-error = The diagnosis has an error here
canvas-finding-warning = The diagnosis has a warning here
canvas-finding-info = The diagnosis has a note here

canvas-group-fullest = Fullest queue inside: { $percent }
canvas-group-full = Full queues inside: { $full } · held: { $held }

canvas-count-level = Queue: { $percent } full (based on { $threshold } Object Threshold)
canvas-size-level = Queue: { $percent } full (based on { $threshold } Size Threshold)
canvas-count-off = Back Pressure Object Threshold is not configured.
canvas-size-off = Size Threshold is not configured.
canvas-prediction-off = Queue prediction is not configured.
canvas-back-pressure = Back pressure is applied: its source is not scheduled
canvas-expires = FlowFiles expire after { $period }
canvas-retried = Its source retries before it routes here
canvas-balanced = Load balanced across the cluster
canvas-penalized = A penalized FlowFile is holding up the queue

canvas-flow = Flow canvas
canvas-keys = Arrow keys move around. Enter opens. M lists every action with its key.
canvas-breadcrumb = Process groups
canvas-zoom-in = Zoom in
canvas-zoom-out = Zoom out
canvas-fit = Fit to the screen
canvas-wheel-hint = Hold Ctrl and scroll to zoom
canvas-empty = This canvas is empty. Add a processor from the toolbar, or drop a NiFi flow here.
