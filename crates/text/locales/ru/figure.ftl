## A figure.

figure-again = Сначала
figure-name = Живая иллюстрация потока NiFi
figure-score-passes = Прямая принята: { $check }
figure-score-fails = Прямая отклонена
figure-no-score = Оценивать пока нечего
figure-filled = Очередь «{ $name }» заполнилась.
figure-freed = В очереди «{ $name }» снова есть место.

## What its author, or a host page, got wrong.

figure-failed = Не удалось показать иллюстрацию. { $name }
figure-bad-view = Вида «{ $text }» нет. Укажите pipes, nifi или chart.
figure-bad-until = «{ $text }» не подходит как время остановки. Запишите его так: 10 mins.
figure-bad-control = В этом потоке нет регулятора «{ $text }». Запишите его как id.поле или id.действие.
figure-no-control = Из «{ $text }» нельзя сделать регулятор. Нужно число, флажок или выбор, а диапазон идёт от меньшего к большему: 1..8.
figure-no-id = В потоке нет ничего с идентификатором «{ $id }».
figure-no-field = У «{ $id }» нет поля «{ $field }».
figure-no-action = Действия «{ $action }» нет. Укажите start, stop, runOnce или empty.
figure-wrong-action = Действие «{ $action }» неприменимо к «{ $id }».
figure-no-queue = Для графика нужна очередь, а в этом потоке их нет.

## Building one.

figure-view-pipes = Трубы
figure-view-nifi = Как в NiFi
figure-view-chart = График очереди
figure-of = Очередь
figure-first-to-fill = Первая полная
figure-controls = Регуляторы для читателя
figure-controls-of = Чьи настройки и действия
figure-whole-flow = Весь поток
figure-until = Остановить на
figure-loop = Затем начать сначала

figure-explained = Как устроено обратное давление
figure-explained-about = — статья на десять минут с живыми иллюстрациями.
