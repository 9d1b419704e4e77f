use super::{assert_hides, edge, key_lines};

fn assert_each_line(cases: &str) {
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let case = case.replace('¶', "\n");
        assert_hides(&case);
        let numbered = case.lines().map(|line| format!("12| {line}\r\n"));
        assert_hides(&numbered.collect::<String>());
    }
}

#[test]
fn java_literals() {
    assert_each_line(
        r#"
        private static final String DB_PASSWORD = "«fake-pw-1»";
        String password =¶    "«fa\"ke»" + "«pw»";
        String passphrase = "«correct horse battery staple»", user = "ann";
        String secret = """¶    «fake-pw-1»¶    """;
        char[] pwd = {'«f', 'a', 'k', 'e»'};
        char[] password = "«fake»".toCharArray();
        source.setPassword("«fake»"); builder.apiKey("«abc»").build();
        map.put("password", "«fake»"); Map.of("user", "ann", "db.password", "«other»");
        DriverManager.getConnection(url("a", "b"), "ann", "«fake»");
        new SecretKeySpec("«0123456789abcdef»".getBytes(), "AES");
        if (password.equals("«fake»") || "«other»".equals(user.getPassword())) {}
        if (user.getPassword().equals("«fake»")) {}
        String pass = "«fakepw1»", API_KEY_MAPS = "«9f8a7b6c5d4e3f2a1b»";
        @Source(user = "ann", password = "«fake»")
        @Value("${db.password:«fake»}") String value;
        String token = "«fake-token-1»", key = "«9f8a7b6c5d4e3f2a1b»";
        post("{\"password\":\"«fake»\"}", "user=ann&password=«other»");
        run("CREATE USER ann IDENTIFIED BY '«fake»'");
        A.java:3: error: ';' expected¶    String password = "«fake pw»"¶    ^
        String credentials = "user=ann&password=«fake»; (for now)";
        String password = "«cut off»
        "#,
    );
}

#[test]
fn settings_and_markup() {
    assert_each_line(
        r#"
        spring.datasource.password=«fa;ke(1)»
        mail.password = «fake» # for now
        db.password=${DB_PASSWORD:«fake»}
        db.password=«fake»\¶  «more»¶user=ann
        +export API_TOKEN=«fake»
        db:¶  password: «fake»¶  client-secret: '«other»'¶  user: ann
        secret: |¶  «fake one»¶  «fake two»¶user: ann
        - name: DB_PASSWORD¶  value: «fake»
        {"user": "ann", "accessToken": "«fake»"}
        <password>«fake»</password><db:secret><![CDATA[«a<b»]]></db:secret>
        <password>¶  «fake»¶</password>
        <source user="ann" password="«fake»"/>
        <property name="password" value="«fake»"/><property value="«other»" name="secret"/>
        <property name="hibernate.connection.password">«fake»</property>
        <param-name>password</param-name>¶<param-value>«fake»</param-value>
        mvn -Ddb.password=«fake» verify
        "#,
    );
}

#[test]
fn urls_and_addresses() {
    assert_each_line(
        r#"
        "jdbc:postgresql://ann:«p@ss»@db.example.com:5432/orders"
        https://ann:«fa/ke»@«10.1.2.3»/x
        jdbc:mysql://db/orders?user=ann&password=«fake»&ssl=true
        jdbc:sqlserver://db;user=ann;password=«fake»;encrypt=true
        jdbc:oracle:thin:ann/«fake»@db.example.com:1521:orders
        @author Ann <«ann.lee+x@corp.example»>, or write to «bob@corp.example».
        hosts=«192.168.1.20»:80,«172.16.0.9»,[«fd12:3456::1»]:80,«fe80::1»%eth0
        "#,
    );
}

#[test]
fn keys_by_their_shape() {
    let tail = "Fake0".repeat(8);
    for start in
        ["ghp_", "ghs_1_a.b.", "sk-ant-", "glpat-", "xoxb-", "AIza", "eyJhbGciOiJub25lIn0."]
    {
        assert_hides(&format!("call(\"«{start}{tail}»\"); // or «{start}{tail}»."));
    }
    assert_hides(&format!("id «AKIA{}»", "FAKE".repeat(4)));
    assert_hides(&format!("header(\"Authorization\", \"Bearer «{tail}»\")"));
    assert_hides("curl -H 'X: Basic «YW5uOmZha2U=»'");
}

#[test]
fn private_keys_in_any_wrapping() {
    let (begin, end) = (edge("BEGIN"), edge("END"));
    let [one, two, last] = key_lines().map(|line| format!("«{line}»"));
    for joint in
        ["\n", "\r\n    ", "\\n", "\\n\" +\n  \"", "\"\n7|   + \"", "\");\nout.append(\"", "\n-"]
    {
        assert_hides(&[&begin, &one, &two, &last, &end].map(String::as_str).join(joint));
        assert_hides(&[&begin, &one, &two].map(String::as_str).join(joint));
        assert_hides(&[&two, &last, &end].map(String::as_str).join(joint));
    }
    assert_hides(&format!(
        "pem.replace(\"{begin}\", \"\").replace(\"\\n\", \"\").replace(\"{end}\", \"\");"
    ));
}

#[test]
fn what_only_looks_like_a_secret() {
    assert_each_line(
        r#"
        password = request.getPassword();
        this.password = password; // kept
        password=other;
        String PASSWORD_PARAM = "password", PASSWORD = "password", SECRET = "app.jwt.secret";
        String INVALID_PASSWORD = "The password is wrong.", password = "";
        log("password: " + password + ", token=" + token + " password='" + password + "'");
        List.of("user", "password", "email"); console.readPassword("PIN");
        String token = "while"; if (token.equals("--")) key = "user.name";
        if ("RAW".equals(spec.getSecret().getFormat())) {}
        String kind = hidden ? "password" : "text";
        db.password=${DB_PASSWORD}
        password: "{{ vault_password }}"
        password: # empty by default
        password:¶  length: 12
        <password>${env.PASSWORD}</password><input type="password" name="password">
        "update users set password = ? where token = :token"
        <version.db>10.0.0.2</version.db> ${PASSWORD:+set}
        <version>10.0.0.1</version> org.apache.derby:derby:10.14.2.0 derby-10.14.2.0.jar
        127.0.0.1 0.0.0.0 8.8.8.8 ::1 10.0.0.0/8 1.10.0.0.1 face::add
        @Override logo@2x.png git@github.com:a/b.git java.lang.Object@1b6d3586
        https://example.com:8080/users/@ann https://${USER}:${PASSWORD}@example.com
        Basic authentication, or Bearer authentication
        "#,
    );
}
