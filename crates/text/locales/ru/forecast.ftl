## Charts.

chart-role = график; значения читаются клавишами со стрелками
chart-save = Сохранить { $format }

## Why there is no prediction, and what would help.

why-analytics-off = В NiFi прогноз по умолчанию выключен. Задайте nifi.analytics.predict.enabled=true.
why-unknown-model = Модели с таким именем нет. Выберите другую или зарегистрируйте её со страницы, куда встроен Headroom.
why-unknown-score = У модели нет оценки с таким именем, и NiFi в этом случае молча ничего не прогнозирует. Укажите rSquared.
why-misspelt-score = NiFi принимает эту оценку только в написании { $name }.
why-window-too-short = Модели нужно снимков: { $needs }, а в окне помещается только { $holds }. Увеличьте окно наблюдений или делайте и храните больше снимков.
why-warming-up = Есть снимков: { $has } из { $needs }, осталось { $left }. Более частые снимки сократят ожидание.
why-no-input = Модели нужен входящий поток, а в её окне есть пять минут, за которые NiFi не насчитал ничего на входе.
why-no-input-advice = FlowBalance обходится без него.
why-check = { $name } = { $value }, а нужно { $limit }
why-emptied = Провал портит модель: { $check }. Он выйдет из окна обучения через { $left }.
why-swinging = Прямая не подходит к данным: { $check }.
why-swinging-advice = Попробуйте FlowBalance или окно, в которое входит много колебаний.
why-low-score = { $check }. Подождите, пока скорость не будет меняться целое окно, или измените порог оценки.
why-flat = Модель не видит роста и поэтому не ждёт, что порог будет достигнут.
why-draining = Модель ожидает, что очередь будет уменьшаться на { $amount } в минуту и не дойдёт до порога.
why-stays-below = По мнению модели, очередь не дойдёт до порога.
why-rising = Модель не ждёт роста, но очередь выросла на { $amount } за { $span }.
why-rising-advice = Дождитесь новых снимков или попробуйте другую модель.
why-ratio-only = Уровень изменился, но модель объясняет это только отношением выхода ко входу и считает, что оно останется прежним. Поэтому она не ждёт дальнейших изменений и не даёт времени.
why-ratio-only-advice = Попробуйте FlowBalance или SimpleRegression.
why-already-full = Обратное давление уже действует: очередь достигла одного из порогов, и прогнозировать время незачем. Ускорьте получателя или замедлите источник.
why-no-longer-full = При последнем обновлении очередь была полна, а теперь в ней есть место. Новый прогноз появится в течение 15 с.
why-no-threshold = Нулевой порог недостижим. Задайте порог, чтобы получить время.
why-overdue = Прямая уже пересекла порог, а очередь ещё нет. Следующие снимки это исправят.
why-wrong-formula = SimpleRegression в NiFi решает уравнение не для той переменной и не даёт пригодного времени. Выберите OrdinaryLeastSquares или выключите «В точности как в NiFi».
why-waiting = Модель работает на внешней странице и ещё не ответила.
why-no-level = В ответе модели нет уровня для этой величины.
why-no-time = В ответе модели есть уровень, но нет времени до обратного давления.
why-no-answer = Модель завершилась с ошибкой или не вернула число. Попробуйте другую.

## The tooltip and the inspector.

forecast-tab = Прогноз
forecast-flow-tab = Прогнозы
forecast-none = н/д
forecast-full-now = сейчас
forecast-tip-level = Прогноз очереди (через { $interval }): { $level }
forecast-tip-time = До обратного давления: { $time }
forecast-expected = Обратное давление ожидается через { $time }
forecast-expected-level = Модель ожидает { $percent } через { $interval }
forecast-by-count = Первым будет достигнут порог по числу. Время отсчитано от последнего обновления; оно бывает раз в 15 с.
forecast-false-alarm = Модель ошибается: на самом деле к этому времени очередь не заполнится. Модель видит только прошлые снимки.
forecast-missed-growth = Модель ошибается: на самом деле очередь будет расти. Модель видит только прошлые снимки.
forecast-by-size = Первым будет достигнут порог по размеру. Время отсчитано от последнего обновления; оно бывает раз в 15 с.
forecast-held-soon = По прогнозу следующая очередь, { $name }, заполнится через { $time }. После этого получатель сможет забирать только { $amount } в минуту, а приходит больше.
forecast-held-now = Следующая очередь, { $name }, заполнена. Поэтому получатель может забирать только { $amount } в минуту, а приходит больше.
forecast-turn-on = Включить прогноз
forecast-node = Каждый узел строит свой прогноз. Показан узел { $node }, у которого дела хуже всех.
forecast-count = По числу
forecast-size = По размеру
forecast-axis-count = FlowFile в очереди
forecast-axis-size = Данных в очереди
forecast-window = Окно обучения
forecast-band = Интервал 80%
forecast-threshold = Порог
forecast-ghost = До изменения
forecast-past = Факт
forecast-future = Что будет на самом деле
forecast-snapshots = Снимки
forecast-fit = Линия модели
forecast-refused-fit = Отклонённая линия
forecast-path = Ожидаемый уровень
forecast-prediction = Прогноз
forecast-next = Прогноз через { $interval }
forecast-true-next = Факт через { $interval }
forecast-time = Прогноз времени до порога
forecast-true-time = Фактическое время до порога
forecast-producer = Источник
forecast-consumer = Получатель
forecast-held = Получатель под обратным давлением
forecast-steady = { $amount } в минуту
forecast-batches = { $amount } раз в { $period }, в следующий раз через { $next }
forecast-all = всё
forecast-keeps-up = успевает
forecast-letter-t = t — минуты от момента обновления.
forecast-letter-r = r — отношение выхода ко входу, принято равным { $value }.
forecast-letter-in = in — вход за пять минут, принят равным { $value }.
forecast-letter-out = out — выход за пять минут, принят равным { $value }.
forecast-scores = Оценки
forecast-score = Оценка
forecast-value = Значение
forecast-gate = Условие
forecast-passes = выполнено
forecast-passes-undefined = неопределённую оценку NiFi пропускает
forecast-fails = нарушено
forecast-in-nifi = Сам NiFi показал бы уровень { $level } и время { $time }.
forecast-none-in-nifi = Сам NiFi не показал бы прогноза.
forecast-json = В формате JSON NiFi
forecast-reply = Ответ
forecast-summary = Что заполнится раньше
forecast-summary-help = Модель видит только прошлые снимки и может сильно ошибаться. В диагнозе время получено расчётом потока наперёд.
forecast-connection = Соединение
forecast-now = Сейчас
forecast-full-in = До порога
forecast-more = Показать ещё
forecast-no-connection = Соединения с идентификатором «{ $id }» нет.
forecast-name-taken = Имя «{ $name }» не подходит: у модели должно быть своё имя.
forecast-model-failed = Ошибка в модели «{ $name }»: { $cause }
forecast-not-a-list = она вернула не массив.
forecast-too-slow = она не ответила за 10 секунд.

## The ranking.

ranking-title = Рейтинг моделей
ranking-model = Модель
ranking-error = Средняя ошибка
ranking-answered = Ответы
ranking-lead = Запас времени
ranking-false = Ложные тревоги
ranking-missed = Пропуски
ranking-of = { $missed } из { $fills }
ranking-scope = Оценено очередей: { $queues }. Снимков каждой: { $snapshots }.
ranking-early = Оценивать пока нечего. Нужна очередь, поднявшаяся выше 1%, и прогноз, срок которого уже наступил.
ranking-help = Ошибка прогноза уровня дана в долях порога; отсутствие ответа засчитывается как «очередь не изменится». Модель предупреждает, когда ждёт обратного давления в ближайшие десять минут.

## The settings.

analytics-title = Настройки аналитики
analytics-never = С такими настройками прогноза не будет. { $why }
analytics-above-one = R² не бывает больше 1, поэтому уменьшите порог оценки.
analytics-scores = Оценки этой модели: { $names }.
analytics-not-in-nifi = В NiFi нет модели { $name }. Прежде чем переносить эти строки, выберите одну из его моделей.
analytics-error-score = Эта оценка — ошибка: чем меньше, тем лучше. NiFi требует, чтобы она была выше порога, и отвергает хорошие модели. Headroom требует ниже, если не включено «В точности как в NiFi».
analytics-total-score = Эта оценка показывает, насколько менялась очередь, а не насколько подходит прямая. Headroom дополнительно требует rSquared не ниже 0,9, если не включено «В точности как в NiFi».
analytics-text-help = Измените строки или вставьте файл целиком. Префикс nifi. можно опустить; остальные ключи отбрасываются.
analytics-apply = Применить
analytics-open = Открыть файл
analytics-applied = Изменено настроек: { $count }.
analytics-ignored = Изменено настроек: { $count }. Отброшено других ключей: { $ignored }, первый — в строке { $line }.
analytics-refused = Ничего не изменено. { $errors }
analytics-locked = Здесь нельзя изменить { $key }.
analytics-copy-refused = Браузер не дал доступа к буферу обмена. Выделите строки и скопируйте их.

## Declared regressions.

regression-title = Свои регрессии
regression-help = Описанная здесь регрессия сохраняется в сценарии, её можно выбрать как модель, и она участвует в рейтинге.
regression-add = Добавить регрессию
regression-remove = Удалить
regression-default = Регрессия { $number }
regression-name = Имя
regression-time = Учитывать время
regression-ratio = Учитывать отношение выхода ко входу
regression-input = Учитывать вход
regression-output = Учитывать выход
regression-degree = Степень времени
regression-line = 1: прямая
regression-parabola = 2: парабола
regression-cubic = 3: кубическая
regression-weighting = Вес старых снимков
regression-uniform = Одинаковый
regression-linear = Убывает линейно
regression-exponential = Убывает быстро
regression-window = Окно
regression-window-help = Оставьте пустым, чтобы взять окно наблюдений.

## Real histories.

study-title = Реальная история
study-help = Проверьте модели на своём соединении: откройте историю состояния NiFi в JSON, ответ Prometheus за период или CSV со временем и размерами очередей. Файл не покидает браузер.
study-open = Открыть историю
study-unreadable = Не удалось прочитать { $name }.
study-queue = Очередь
study-count = Порог по числу
study-size = Порог по размеру
study-thresholds = В истории нет порогов, поэтому взяты значения по умолчанию. Укажите пороги своего соединения.
study-thresholds-known = Пороги этого соединения взяты из файла или из открытого потока.
study-moment = Прогноз на момент { $time }, снимок { $at } из { $of }
