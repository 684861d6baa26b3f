curve-title = Level over time
curve-queue = Queue
curve-close = Close the curve
chart-view = Chart
chart-title = Forecast chart
chart-passes = passes { $limit }
chart-fails = needs { $limit }
