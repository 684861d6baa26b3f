## headroom capture.

capturing-from = Чтение с { $address }
capturing-progress = История { $at } из { $of }
capturing-done = Ответы о группе «{ $name }» ({ $files }) сохранены в { $path }
capturing-password = Пароль пользователя { $user }:
capturing-token = Токен доступа:

capturing-bad-url = URL не похож на адрес NiFi. Укажите адрес вида https://nifi.example.org:8443/nifi, без имени пользователя и пароля.
capturing-bad-group = --group { $id }: это не id. NiFi показывает id группы на панели Operation и в адресе её холста.
capturing-exists = { $path } уже существует. Укажите в --out новую папку или zip-архив, чтобы два слепка не смешались.
capturing-cannot-write = Не удаётся записать { $path }: { $cause }
capturing-needs-https = Токен, пароль и сертификат отправляются только на адрес https. Если NiFi работает без TLS, не указывайте их и уберите переменную NIFI_TOKEN.
capturing-no-terminal = Нет терминала, чтобы спросить. Задайте переменную { $variable }.
capturing-bad-token = Токен доступа пуст или содержит символы, которых в токенах не бывает.
capturing-wrong-password = NiFi не принял имя пользователя и пароль.
capturing-no-passwords = В этот NiFi нельзя войти по паролю. Используйте токен или клиентский сертификат либо сохраните ответы из браузера.
capturing-no-certificate = В { $path } нет сертификата в формате PEM. Файл .p12 можно преобразовать так: openssl pkcs12 -in FILE.p12 -nodes -out FILE.pem
capturing-no-key = В { $path } нет незашифрованного закрытого ключа в формате PEM. Укажите его файл в --key.
capturing-other-key = Ключ в { $path } не подходит к сертификату, или такой тип ключа не поддерживается.

capturing-untrusted = Сертификат NiFi не подписан известным удостоверяющим центром. Если он самоподписанный, как по умолчанию, укажите его в --ca-file. На машине с NiFi его печатает команда keytool -list -rfc -keystore conf/truststore.p12.
capturing-bad-certificate = Сертификат NiFi не принят: { $cause }.
capturing-tls-refused = NiFi отклонил TLS-соединение ({ $cause }). Возможно, нужен клиентский сертификат, которому он доверяет: см. --cert.
capturing-not-tls = На этом порту нет TLS. Попробуйте адрес с http://.
capturing-sign-in = NiFi требует входа (401). Укажите --user, --cert или свежий токен в NIFI_TOKEN.
capturing-forbidden = У пользователя нет прав на чтение (403). Нужна политика «view the user interface».
capturing-not-found = По этому адресу в NiFi ничего нет (404). Проверьте URL и id группы.
capturing-status = NiFi ответил HTTP-статусом { $cause }.
capturing-redirect = В ответ пришло перенаправление на { $to }, а по ним команда не переходит. Если это NiFi, укажите этот адрес как URL. Если это страница входа, используйте токен или сохраните ответы из браузера.
capturing-network = Запрос не удался: { $cause }.
capturing-not-nifi = Это не ответ NiFi. Возможно, это страница входа: используйте токен или сохраните ответы из браузера.

capturing-lacks-flow = Описание потока не прочитано. Добавьте его в слепок или передайте слепок в --status вместе с файлом потока.
capturing-lacks-diagnostics = Данные о ядрах, куче и дисках не прочитаны.
capturing-lacks-config = Размер пула потоков не прочитан.
capturing-lacks-about = Версия NiFi не прочитана.
capturing-lacks-bulletins = Бюллетени не прочитаны.
capturing-policy-flow = Нужна политика «view the component» на группу, на всё её содержимое и на сервисы, которые она использует.
capturing-policy-diagnostics = Нужна политика «view system diagnostics».
capturing-policy-config = Нужна политика «access the controller» на просмотр.
capturing-policy-about = Нужна политика «view the user interface».
capturing-policy-bulletins = Нужна политика «view the user interface».
capturing-lacks-histories = Не прочитано историй: { $count }. { $cause }
capturing-some-histories = Истории запрошены для { $count } из { $of } компонентов: для самых полных очередей и самых занятых шагов. Их число задаёт --histories.
capturing-some-bulletins = Бюллетени читаются только для первых { $count } групп. Чтобы получить остальные, снимите слепок с вложенной группы.
capturing-full = { $name } пропущен: с ним слепок превысил бы предел в { $limit } МБ.
