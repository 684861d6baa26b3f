## Reading a history or nifi.properties.

history-no-snapshots = В истории нет ни одного снимка.
history-not-a-queue = Это не история состояния соединения: в ней нет queuedCount.
history-no-columns = Это не история состояния NiFi и не таблица CSV со столбцами времени и размера очереди.
history-too-large = В истории может быть не больше { $limit } МБ. Предел строк: { $rows }, очередей: { $queues }.
history-not-a-range = Это ответ Prometheus для одного момента времени. Историю выдаёт /api/v1/query_range.
history-no-level = Ни один из рядов не является размером очереди соединения. Выгрузите nifi_amount_items_queued, nifi_size_content_queued_total или nifi_percent_used_count.
history-not-in-flow = { $name }: в потоке нет соединения с такими концами или их несколько, поэтому прогноз сделан без соседних очередей.
history-assumed-count = В истории нет порога по числу, поэтому он принят равным { $threshold }. Задайте его в --count.
history-assumed-size = В истории нет порога по размеру, поэтому он принят равным { $threshold }. Задайте его в --size.
history-percent = В истории проценты от порога. Время до заполнения от этого порога не зависит, а размеры очереди зависят.
history-percent-of-none = В истории проценты от этого порога, поэтому он не может быть равен 0.
history-bad-time = Строка { $line }: «{ $text }» не похоже на время в других строках. Укажите секунды, 14:03:00 или 2026-01-31 14:03:00.
history-ambiguous-date = Строка { $line }: в «{ $text }» нельзя отличить день от месяца. Запишите даты в виде 2026-01-31.
history-bad-number = Строка { $line }: «{ $text }» нельзя однозначно прочитать как размер очереди. Запишите целое число, например 1200.
history-repeated-time = В строке { $line } для уже встречавшегося времени указан другой размер. Оставьте в файле одну очередь и один прогон.
properties-line = Строка { $line }, { $key }: { $cause }
properties-none = Здесь нет ключей nifi.properties об очередях и аналитике.
properties-unknown-key = Headroom не использует такой ключ.
properties-unknown-model = Такой модели нет. Попробуйте OrdinaryLeastSquares, SimpleRegression или FlowBalance.

## headroom predict and headroom serve.

predict-unknown-model = --model { $name }: такой модели нет. Есть модели { $known }.
predict-trace = История
predict-time = Время
predict-queued = В очереди
predict-next-count = Прогноз числа
predict-next-size = Прогноз размера
predict-until-count = До порога по числу
predict-until-size = До порога по размеру
predict-reason = Почему нет значения
serve-listening = Сервер работает на { $address }. Для остановки нажмите Ctrl+C.
serve-cannot-listen = Не удалось открыть порт { $port }: { $cause }. Выберите другой через --port.

## Why there is no prediction, in a few words.

reason-analytics-off = Аналитика выключена
reason-unknown-model = Неизвестная модель
reason-unknown-score = Неизвестное имя оценки
reason-window-too-short = Окно слишком короткое
reason-warming-up = Идёт накопление данных
reason-no-input = Нет входящего потока
reason-emptied = Очередь была очищена
reason-swinging = Очередь колеблется
reason-low-score = Оценка не проходит порог
reason-flat = Рост не ожидается
reason-draining = Ожидается спад
reason-stays-below = Заполнение не ожидается
reason-rising = Растёт, а модель этого не видит
reason-ratio-only = Модель следует только за отношением
reason-already-full = Уже заполнена
reason-no-longer-full = Уже не заполнена
reason-no-threshold = Порог не задан
reason-overdue = Прямая уже выше порога
reason-wrong-formula = Формула NiFi не даёт времени
reason-waiting = Ожидание ответа модели
reason-no-level = Модель не дала уровня
reason-no-time = Модель не дала времени
reason-no-answer = Модель не дала ответа
