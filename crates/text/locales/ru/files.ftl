## Открытие файлов.

files-open = Открыть
files-pick = Открыть файл…
files-paste = Вставить текст…
files-paste-title = Вставьте поток или ответ о статусе
files-paste-help = Вставьте описание потока, компоненты, скопированные с холста NiFi 2, шаблон или ответ о статусе. Ничто не покидает этот браузер.
files-pasted = Вставленный текст
files-new = Новый поток
files-drop = Отпустите здесь поток NiFi, слепок или сценарий
files-private = Файл читается в этом браузере и никуда не отправляется.
files-loading = Загрузка: { $name }…
files-parsing = Чтение: { $name } ({ $size })…
files-applying = Открытие: { $name }…
files-cancel = Отмена
files-refused = Не удалось открыть: { $name }. { $cause }
files-unreadable = Браузер не смог его прочитать. Папку открыть нельзя.
files-failed = Модуль работы с файлами остановился: возможно, ему не хватило памяти ({ $detail }).
files-one-flow = Одновременно можно открыть только один поток.
files-overtaken = Пока файл читался, поток изменился. Попробуйте ещё раз.
files-opened = Прочитано процессоров: { $processors }, соединений: { $connections }. Скорости, которых нет в файле, взяты как допущения.
files-settings-taken = Из { $name } взяты настройки очередей и прогноза. Остальное отброшено.
files-settings-taken-off = Из { $name } взяты настройки очередей и прогноза. Прогноз там выключен, и его не будет, пока вы его не включите.
files-nothing-runs = В файле все процессоры записаны как остановленные.
files-start-all = Запустить все

## Отчёт об импорте.

files-title = Откуда взяты числа
files-report = Отчёт об импорте
files-read = Прочитано
files-format = Формат
files-version = Версия NiFi
files-processors = Процессоры
files-connections = Соединения
files-groups = Группы процессов
files-remote-groups = Удалённые группы процессов
files-ports = Порты
files-funnels = Воронки
files-labels = Надписи
files-kept = Сохранены имена, текст надписей, расположение, расписания, пороги и свойства, от которых зависит пропускная способность. Пароли, скрипты, SQL, адреса, комментарии и параметры отброшены.
files-assumed = Принято как допущение
files-rates-assumed = В файле потока нет скоростей поступления, времени обработки и долей маршрутов. Они выбраны так, чтобы исправный поток справлялся. Поправьте их на вкладке «Допущения» или добавьте «Замеры».
files-states-assumed = Нет в нём и сведений о том, что запущено, поэтому запущено всё, что не отключено.
files-not-modelled = Не моделируется
files-content = Содержимое, атрибуты и службы контроллера не моделируются: только количество, размеры и время.
format-flow-definition = Описание потока (flow definition)
format-registry-snapshot = Снимок Registry
format-canvas-copy = Копия с холста
format-flow-json = flow.json
format-flow-xml = flow.xml
format-unrecorded = Файл потока NiFi
format-template-xml = Шаблон
remark-unresolved-property = Свойства с выражением или неизвестным параметром получили значение по умолчанию
remark-unresolved-schedule = Расписания, которые не удалось определить, получили обычное значение
remark-assumed-throttle = Ограничители, чью скорость не удалось прочитать, пропускают 100 FlowFile или 10 МБ в секунду
remark-outside-port = Порты, обращённые к другой системе, работают как источники и приёмники
remark-unknown-type = Процессоры незнакомых Headroom типов работают как простые шаги
remark-event-driven = Процессоры с запуском по событию работают по таймеру
remark-primary-with-input = Процессоры первичного узла, у которых есть вход, работают на всех узлах
remark-unpaired-wait = Процессоры Wait, которые не удалось связать с Notify, ничего не задерживают
remark-stub = Группы с собственными версиями в этом файле пусты
remark-loose-connection = Соединения с компонентами вне файла пропущены
remark-unknown-prioritizer = Неизвестные приоритизаторы пропущены

## Допущения.

files-assumptions = Допущения
files-assumptions-help = Исправление действует с начала прогона. Скорость поступления задаётся в FlowFile в секунду, доли — как части единицы.
files-no-assumptions = В этом потоке нет чисел, взятых как допущение.
files-rests-on-assumed = Эти числа опираются на допущения о скоростях.
files-correct = Уточнить скорости
files-filter = Отбор по имени или типу
files-component = Компонент
files-figure = Величина
files-previous = Предыдущая страница
files-next = Следующая страница
files-page = { $first }–{ $last } из { $count }

## Замеры.

files-rates = Замеры
files-rates-help = Слепок — это ответы NiFi о потоке. Он задаёт скорости, время обработки, размеры, доли, состояния и нынешние уровни очередей, так что прогон начинается с текущего момента. Снимите его, когда поток проработает пять минут. Подойдёт и один ответ о статусе.
files-add-status = Добавить файлы…
files-newer-status = Добавить более свежий слепок
files-matched = В ответе найдено компонентов и соединений: { $matched } из { $all }.
files-sources-stopped = Все источники остановлены, поэтому новые данные не поступают.
files-set-aside = Опробованные здесь изменения ({ $count }) отложены, чтобы прогон показывал NiFi как есть.
files-bring-back = Применить снова
files-run-on = Запустить с этого момента
files-capped = Источники под обратным давлением: принято, что данных у них на четверть больше
files-unmatched = Нет в ответе, поэтому оставлены как были
files-strangers = Есть в ответе, но не в этом потоке
files-comparison = Скорости даны в FlowFile в секунду за пять минут до последнего слепка: как их измерил NiFi и как их повторяет подогнанная модель.
files-in-measured = Вход, замер
files-in-simulated = Вход, модель
files-out-measured = Выход, замер
files-out-simulated = Выход, модель
files-queued-measured = Очередь, замер
files-queued-simulated = Очередь, модель

## Экспорт.

export-menu = Экспорт
export-nifi = Для NiFi…
export-scenario = Сценарий Headroom
export-nifi-title = Экспорт для NiFi
export-definition-help = Описание потока для NiFi 2 из стандартных процессоров, которые работают со скоростями этого потока. В NiFi перетащите на холст группу процессов, выберите этот файл и запустите группу.
export-download = Скачать описание потока
export-stand-in = Макет для тестового NiFi
export-changes = Что изменить в NiFi
export-changes-help = Здесь всё, что изменено после импорта и до текущего момента прогона.
export-no-changes = Ни одна настройка не изменена.
export-later = Изменения, которые стоят на шкале времени позже, сюда не входят. Чтобы учесть и их, перейдите к более позднему моменту.
omission-imported = Этот поток взят из NiFi. Описание лишь повторяет его нагрузку и не может его заменить.
omission-script = Изменений по времени и сбоев в нём нет. Повторите их вручную во время работы.
omission-stopped = Остановленный процессор в нём записать нельзя. Остановите такие снова после запуска группы.
omission-backlog = Очереди в начале пусты.
omission-variation = Поступление, время и размеры постоянны и равны средним, а у FlowFile нет приоритета.
omission-outside = Источники становятся GenerateFlowFile, поэтому вне NiFi ничто не ждёт и не теряется.
omission-penalty = FlowFile после сбоя не получают штраф, а процессор не берёт паузу.
omission-signal = Wait не ждёт Notify.
omission-cron = В CRON у NiFi 2 нет года и рабочего дня, ближайшего к «L-3», поэтому эти части опущены.
omission-cluster = Узлы, потоки выполнения и диски настраиваются в самом NiFi.
change-added = { $place }: добавить
change-removed = { $place }: удалить
change-rerouted = { $place }: соединить так
change-set = { $place }: { $setting } — было { $before }, стало { $after }
change-moved = { $place }: перенесите в эту группу
change-set-unresolved = { $place }: { $setting } — задайте { $after } (нынешнего значения в файле нет)
change-namesake = { $place } [{ $name }, считая сверху; id { $id }]
change-unset = не задано
