canvas-in = Вход
canvas-read-write = Чтение/запись
canvas-out = Выход
canvas-tasks-time = Задачи/время
canvas-five-minutes = 5 мин
canvas-queued = В очереди
canvas-queued-count = В очереди { $count }
canvas-from = Откуда
canvas-to = Куда
canvas-name = Имя
canvas-full = Полна
canvas-site-to-site = Site-to-site

canvas-connection = Соединение от «{ $from }» к «{ $to }»

canvas-running = Работает

canvas-held = Приостановлен
canvas-disk-full = Диск полон
canvas-held-by = Приостановлен обратным давлением: очередь к «{ $name }» заполнена
canvas-waiting-outside = снаружи ждёт { $count }
canvas-lost = потеряно { $count }
canvas-assumed = ≈ Часть его скоростей — допущения
canvas-finding-error = Диагностика нашла здесь ошибку
canvas-finding-warning = Диагностика предупреждает об этом месте
canvas-finding-info = У диагностики здесь есть замечание

canvas-group-fullest = Самая полная очередь внутри: { $percent }
canvas-group-full = Полных очередей внутри: { $full } · приостановлено: { $held }

canvas-count-level = Очередь заполнена на { $percent } (порог по числу, Object Threshold: { $threshold })
canvas-size-level = Очередь заполнена на { $percent } (порог по размеру, Size Threshold: { $threshold })
canvas-count-off = Порог по числу (Back Pressure Object Threshold) не задан.
canvas-size-off = Порог по размеру (Size Threshold) не задан.
canvas-prediction-off = Прогноз очередей не настроен.
canvas-back-pressure = Действует обратное давление: источник не запускается
canvas-expires = FlowFile устаревает через { $period }
canvas-retried = Источник повторяет попытки, прежде чем направить сюда
canvas-balanced = Нагрузка распределяется по кластеру
canvas-penalized = Очередь задерживает оштрафованный FlowFile

canvas-flow = Холст потока
canvas-keys = Стрелки — переход. Enter — открыть. M — все действия и их клавиши.
canvas-breadcrumb = Группы процессов
canvas-zoom-in = Приблизить
canvas-zoom-out = Отдалить
canvas-fit = Вписать в экран
canvas-wheel-hint = Для масштаба прокручивайте с нажатой Ctrl
canvas-empty = Холст пуст. Добавьте процессор с панели инструментов или перетащите сюда поток NiFi.
