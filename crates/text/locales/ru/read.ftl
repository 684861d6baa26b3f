## Почему файл не принят.

read-empty = Файл пуст.
read-archive = Такой архив Headroom не распаковывает. Распакуйте его и укажите файлы или папку.
read-too-large = В распакованном виде файл больше предела в { $limit } МБ.
read-too-many = Поток слишком велик. Предельное число компонентов: { $limit }, соединений: { $connections }.
read-too-deep = Слишком глубокая вложенность. Предельная глубина групп: { $limit }.
read-broken-gzip = Файл сжат gzip, но повреждён или обрезан. Скопируйте его заново.
read-not-text = Файл не в кодировке UTF-8. Сохраните его в UTF-8 или заново выгрузите из NiFi.
read-doctype = В файле есть DOCTYPE. NiFi его не пишет, а Headroom не читает.
read-old-snapshot = У этого снимка Registry модель данных 1, она не читается. Выгрузите эту версию из Registry в JSON.
read-minifi-yaml = Это конфигурация MiNiFi в формате YAML, а Headroom её не читает. Откройте шаблон или описание потока NiFi, из которого она получена, либо flow.json агента.
read-cut-short = Файл обрывается на строке { $line }. Возможно, он скопирован не целиком.
read-syntax = Ошибка синтаксиса JSON или XML: строка { $line }, столбец { $column }.
read-unknown = Это не сценарий Headroom и не поток NiFi. Откройте описание потока (flow definition), снимок Registry, flow.json.gz, flow.xml.gz, шаблон или копию с холста.
read-not-a-flow = В этом файле статус, история или настройки NiFi, а не поток. Сначала откройте поток, затем добавьте к нему этот файл.
read-not-a-status = Это не ответ о статусе. Его выдаёт /nifi-api/flow/process-groups/root/status?recursive=true.
read-other-flow = В этом ответе о статусе слишком мало совпадений с потоком по id и по именам. Возможно, это статус другого потока. Если ответ тот, скачайте определение из того же NiFi.
read-value = { $place }, { $field }: { $cause }
