curve-title = Как менялась очередь
curve-queue = Очередь
curve-close = Закрыть график
chart-view = График
chart-title = График прогноза
chart-passes = проходит: { $limit }
chart-fails = нужно { $limit }
