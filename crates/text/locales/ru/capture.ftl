## Чтение слепка.

capture-skipped = Файл { $name } пропущен. { $cause }
capture-more-skipped = Ещё пропущено файлов: { $count }.
capture-stranger = Это не один из ответов, которые входят в слепок.
capture-no-status = В слепке нет ответа о статусе. Добавьте ответ с адреса /nifi-api/flow/process-groups/ID/status?recursive=true&nodewise=true.
capture-no-definition = В слепке нет описания потока. В NiFi щёлкните по группе правой кнопкой, выберите Download Flow Definition и добавьте этот файл.
capture-two = { $first } и { $second } — одна и та же часть слепка, а в нём одно описание потока и один статус. Откройте каждый слепок отдельно.
capture-too-many-files = Здесь слишком много файлов. Предел: { $limit }.
capture-broken-zip = Zip-архив повреждён, обрезан, зашифрован или сжат не методом Deflate. Распакуйте его и откройте папку.
capture-detail-alone = Этот ответ — лишь часть слепка. Откройте его вместе с описанием потока и ответом о статусе: папкой, zip-архивом или несколькими файлами сразу.

## Что сохранилось вместо ответа.

saved-not-allowed = Это отказ NiFi, а не его ответ: в запросе не было действующего токена или у пользователя нет прав на чтение. Войдите в NiFi и сохраните ответ заново.
saved-http-status = Это ответ с HTTP-статусом { $code }, а не данные NiFi. Проверьте адрес и id в нём и сохраните ответ заново.
saved-web-page = Это веб-страница, скорее всего страница входа, а не ответ NiFi. Войдите в NiFi, откройте адрес с /nifi-api в том же браузере и сохраните ответ заново.
saved-powershell = PowerShell обрезал этот ответ. Сохраните его через Invoke-WebRequest -OutFile или добавьте к ConvertTo-Json параметр -Depth 100.
saved-python-print = Это распечатанный объект Python, а не JSON. Сохраните его так: json.dump(reply.to_dict(), file, default=str).
saved-viewer-tree = Это дерево из JSON-просмотрщика браузера, а не сам ответ. Нажмите в просмотрщике «Сохранить» или скопируйте текст с вкладки «Необработанные данные».

## Слепок на странице и его бюллетени.

files-capture = слепок
files-pick-folder = Открыть папку слепка…
capture-bulletin = Бюллетень от { $source }: { $text }
capture-bulletins = Бюллетени
capture-bulletins-help = Последнее предупреждение или ошибка каждого компонента. В их тексте могут быть данные, поэтому он не сохраняется вместе с потоком.
capture-has-bulletins = Компонентов с предупреждениями или ошибками в NiFi: { $count }.

## Как снять слепок.

addresses-nifi = Адрес NiFi
addresses-nifi-help = Скопируйте его из браузера, открыв нужную группу. Эта страница к нему не обращается.
addresses-bad = Укажите адрес вида https://nifi.example.org:8443/nifi, без имени пользователя и пароля.
addresses-command = Команда, которая снимает слепок
addresses-title = Без команды: сохранить ответы из браузера
addresses-help = Войдите в NiFi в этом браузере. Откройте и сохраните каждый адрес, затем перетащите сюда все файлы сразу. Первые два обязательны, остальные делают диагноз надёжнее.
addresses-definition = Описание потока
addresses-status = Статус
addresses-diagnostics = Ядра, куча и диски
addresses-config = Пул потоков
addresses-about = Версия
addresses-bulletins = Бюллетени
addresses-history = История шага { $name }
addresses-queue-history = История очереди перед { $name }
