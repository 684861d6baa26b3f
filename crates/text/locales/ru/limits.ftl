## Shared limits

limit-pool = Пул соединений
limit-server = Сервер
limit-partitions = Партиции
limit-requests = Карта HTTP-контекстов

field-maxTotalConnections = Максимум соединений
help-maxTotalConnections = На каждом узле, на все процессоры, которые пользуются пулом.
field-maxWaitTime = Максимальное ожидание
help-maxWaitTime = Если соединение за это время не получено, FlowFile завершается ошибкой. Если не задано, задача ждёт бесконечно.
field-callsAtOnce = Одновременных вызовов
help-callsAtOnce = На весь кластер. Остальные вызовы ждут очереди, и каждый занимает поток выполнения NiFi.
field-callTimeout = Предельное ожидание
help-callTimeout = Вызов, не дождавшийся очереди, завершается ошибкой. Если не задано, он ждёт бесконечно.
field-partitions = Число партиций
help-partitions = Каждую читает одна задача в кластере. Лишним задачам ничего не достаётся.
field-maxOutstandingRequests = Максимум запросов без ответа
help-maxOutstandingRequests = На каждом узле. Остальные клиенты сразу получают 503.
field-requestExpiration = Срок ожидания ответа
help-requestExpiration = Не дождавшись ответа, клиент получает 503. FlowFile идёт дальше и завершается ошибкой в HandleHttpResponse.

activity-waiting-for-pool = Ждёт соединение из пула
activity-waiting-for-server = Ждёт сервер
activity-waiting-for-core = Ждёт свободное ядро
activity-no-partition = Без партиции
why-waiting-for-pool = Все соединения пула заняты. Пока задача ждёт, она занимает поток выполнения.
why-waiting-for-server = Внешняя система не принимает больше вызовов одновременно. Пока задача ждёт, она занимает поток выполнения.
why-waiting-for-core = Задач, которым нужно ядро, больше, чем ядер на узле, поэтому каждая идёт дольше.
why-no-partition = Партиций меньше, чем задач.

## The cost of work, and the heap

field-recordTime = Время на запись
help-recordTime = На каждую запись в FlowFile. Слияние его не экономит.
field-megabyteTime = Время на мегабайт
help-megabyteTime = На содержимое, которое он читает, отправляет или получает. При 10 ms одна задача передаёт 100 МБ в секунду.
field-joinsMessages = Много сообщений в одном FlowFile
help-joinsMessages = Как с Record Reader или разделителем: один FlowFile на партицию за опрос. Скорость и размер тогда относятся к сообщениям.
field-failuresRepeat = Ошибка повторяется на тех же FlowFile
help-failuresRepeat = Дело в самих данных, например в строке, которую отвергает база, поэтому повторы не помогают.
field-heap = Куча
field-heap-of = Узел { $item }: куча
help-heap = Значение -Xmx в bootstrap.conf. FlowFile занимают кучу, пока не выгружены на диск.
field-heapPerFlowFile = Куча на один FlowFile
help-heapPerFlowFile = В основном его атрибуты. Предполагается 2 КБ.

## Import and export

remark-missing-service = Пулы и карты HTTP-контекстов, которых нет в файле, ничего не ограничивают. Скачайте поток вместе с внешними сервисами
omission-limit = Пулы, серверы, партиции и карты HTTP-контекстов в него не входят, поэтому задачи их не ждут.
