pipes-view = View
pipes-view-pipes = Pipes
pipes-view-nifi = NiFi
pipes-excerpt = A part of a larger flow. Select a box at its edge to see further.

pipes-of = of { $limit }
pipes-named = “{ $name }”
pipes-queued = queued
pipes-flowfiles = { $count ->
    [one] { $count } FlowFile
   *[other] { $count } FlowFiles
}
pipes-fullest-node = on the fullest node
pipes-in-all = on one node; { $count } in all
pipes-on-node = Node { $node }: { $count }
pipes-full = Full: back pressure
pipes-full-in = Forecast: full in { $time }
pipes-full-in-brief = Full in ≈ { $time }
pipes-in = in { $time }
pipes-no-threshold = No threshold
pipes-filling = Filling
pipes-draining = Draining
pipes-in-work = { $count } in work
pipes-binned = { $count } in bins
pipes-penalized = { $count } penalized
pipes-swapped = { $count } swapped out
pipes-mean = avg { $rate }
pipes-rates = { $entering } in, { $leaving } out

pipes-held = Held back
pipes-busy = Busy { $percent }
pipes-keeping-up = Keeping up
pipes-behind = Lagging behind
pipes-mostly-idle = Mostly idle
pipes-idle = Idle
pipes-tasks = { $count ->
    [one] { $count } task: { $state }
   *[other] { $count } tasks: { $state }
}
pipes-arriving = { $rate } arriving
pipes-more-in = { $count } more in
pipes-more-out = { $count } more out
pipes-unshown = Connections not shown: { $count }

pipes-lag = Waiting outside
pipes-no-lag = none
pipes-empty = empty
pipes-buffer = Buffer of { $size }
pipes-disk = Content disk
pipes-threads = Threads
pipes-waiting = { $count ->
    [one] { $count } task in line
   *[other] { $count } tasks in line
}
pipes-down = Not answering
pipes-connections = { $count ->
    [one] { $count } connection
   *[other] { $count } connections
}
pipes-calls = { $count ->
    [one] { $count } call at a time
   *[other] { $count } calls at once
}
