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

field-recordTime = Время на одну запись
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

## In the inspector

limits-title = Общие ограничения
limit-none = Нет
limit-new = Создать…
limit-pool-help = Каждая задача берёт из него соединение, а если свободных нет — ждёт.
limit-server-help = Внешняя система, если она обслуживает лишь несколько вызовов сразу. В файле этого нет.
limit-partitions-help = Топика, который он читает.
limit-requests-help = Держит клиента от HandleHttpRequest до HandleHttpResponse.
limit-delete = Удалить

limit-unused = Не используется
limit-unused-why = Выберите это ограничение у процессора на вкладке «Нагрузка».
limit-out = Отказ
limit-out-why = Пока отказ не закончится, очередь ни до кого не дойдёт.
limit-room = Запас есть
limit-room-why = Ждать никому не приходится.
limit-used-up = Всё занято
limit-used-up-why = Пока никто не ждёт, но ещё одной задаче пришлось бы.
limit-read = У каждой задачи есть партиция
limit-read-why = Добавлять задачи полезно, только пока их не больше, чем партиций.
limit-short-pool = Задачи ждут соединения
limit-short-pool-why = Задачи сверх числа соединений ничего не дают. Пул не соблюдает очередь, поэтому часть ожиданий истекает.
limit-short-server = Задачи ждут сервер
limit-short-server-why = Больше вызовов сразу он не принимает, так что лишние задачи только удлиняют каждый вызов.
limit-short-partitions = Не всем задачам хватило партиций
limit-short-partitions-why = Им нечего читать. Работа для них появится, только если добавить партиций.
limit-short-requests = Карта заполнена
limit-short-requests-why = Новые клиенты сразу получают 503.

limit-use = Занятость
limit-units-pool = Соединения
limit-units-server = Вызовы
limit-units-partitions = Читаемые партиции
limit-units-requests = Запросы без ответа
limit-used = { $used } из { $all }
limit-used-waiting = { $used } из { $all }, ждут { $waiting }
limit-mean-since = В среднем за последние { $span }.
limit-users = Кто пользуется
limit-user = Процессор
limit-holding = Задач в работе
limit-waiting = Ждут
limit-reading = Задач читает
limit-idle = Без дела
limit-served = Обслужено
limit-waited = Ожидание всех задач
limit-answered = Получили ответ
limit-expired = Не дождались, 503
limit-refused = Отклонены, 503
fact-timed-out = Ошибок из-за ожидания
status-heap = FlowFile в куче
status-heap-peak = На пике FlowFile занимали { $peak } при куче в { $all }. NiFi может не хватить памяти.
whatif-other-limits = { $name }: другие общие ограничения
