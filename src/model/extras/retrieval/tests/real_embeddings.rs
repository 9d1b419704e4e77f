use std::time::{Duration, Instant};

use serde_json::Map;

use crate::model::backend::tests::model_servers::{EMBEDDING_MODEL, ModelServer};
use crate::model::backend::{Backend, connect};
use crate::model::extras::testing::repository;
use crate::model::extras::{Embedder, Index};
use crate::model::{Api, Endpoint};

const OURS: &str = r#"class Ours {
    Money orderTotal(Order order) {
        Money sum = Money.ZERO;
        for (Line line : order.lines()) sum = sum.plus(line.price().times(line.quantity()));
        return sum;
    }
    String readConfig(Path file) throws IOException {
        try (BufferedReader reader = Files.newBufferedReader(file)) { return reader.readLine(); }
    }
    Customer findCustomer(long id) throws SQLException {
        PreparedStatement query = connection.prepareStatement("select * from customer where id = ?");
        query.setLong(1, id);
        return toCustomer(query.executeQuery());
    }
    void drawCircle(Graphics canvas) { canvas.setColor(Color.RED); canvas.fillOval(0, 0, 9, 9); }
}"#;

const THEIRS: &str = r#"class Theirs {
    boolean isLeapYear(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
    Product loadProduct(long key) throws SQLException {
        var statement = database.prepareStatement("select name from product where id = ?");
        statement.setLong(1, key);
        return new Product(statement.executeQuery().getString(1));
    }
    void notifyAdmin(String text) { mailer.send(new Message(admin, "Alert", text)); }
    BigDecimal invoiceAmount(Invoice invoice) {
        return invoice.lines().stream().map(line -> line.price().multiply(line.quantity()))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
    List<String> loadLines(File source) throws IOException {
        try (var in = new BufferedReader(new FileReader(source))) { return in.lines().toList(); }
    }
    void stopWorkers() throws InterruptedException { pool.shutdown(); pool.awaitTermination(1, DAYS); }
}"#;

struct Served(Box<dyn Backend>);

impl Embedder for Served {
    fn identity(&self) -> String {
        EMBEDDING_MODEL.to_owned()
    }

    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, String> {
        let deadline = Instant::now() + Duration::from_mins(5);
        self.0.embed(EMBEDDING_MODEL, texts, deadline).map_err(|fault| format!("{fault:?}"))
    }
}

fn finds_related_code_and_no_other(api: Api, server: &ModelServer) {
    let endpoint =
        Endpoint { api, url: server.url().parse().unwrap(), key: None, extra_body: Map::new() };
    let served = Served(connect(&endpoint, None).unwrap().backend);
    // Each is far more than the model takes, and as dense in tokens as code gets.
    let dense = format!(
        "class Dense {{ void signs() {{\n{}}}\nString prose() {{ return \"{}\"; }} }}",
        "q[x]=(z^j)|~k;\n".repeat(300),
        "订单服务".repeat(500)
    );
    let project =
        repository(&[("Ours.java", OURS), ("Theirs.java", THEIRS), ("Dense.java", &dense)]);
    let folder = tempfile::tempdir().unwrap();
    let index = Index::build(&project, &served, folder.path()).unwrap();

    let related = |name| index.related(&project.locate(name).unwrap(), &served, 2000).unwrap();
    for (ours, theirs) in [
        ("orderTotal", "invoiceAmount"),
        ("readConfig", "loadLines"),
        ("findCustomer", "loadProduct"),
    ] {
        let found = related(ours);
        assert!(matches!(&found[..], [only] if only.text.contains(theirs)), "{ours}: {found:?}");
    }
    assert_eq!(related("drawCircle"), []);
}

#[test]
fn from_llama_server() {
    finds_related_code_and_no_other(Api::OpenAi, &ModelServer::llama_for_embeddings());
}

#[test]
fn from_ollama() {
    finds_related_code_and_no_other(Api::Ollama, &ModelServer::ollama());
}
