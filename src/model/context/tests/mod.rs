mod locating;
mod stubs;
mod tools;

use super::Repository;
use crate::java::Setting;

const CART: &str = r#"/* A licence. */
package shop;

import java.io.File;
import java.util.List;
import org.acme.audit.Audit;
import org.acme.mail.Mailer;
import shop.tax.Rate;

/**
 * Holds what a customer wants.
 *
 * <p>A long history.
 *
 * @author Someone
 */
@Entity
public class Cart extends Base {
    private static final int DOZEN = 12;
    static final int BULK = 2 * DOZEN; // Trails.
    private final List<Line> lines = new java.util.ArrayList<>();
    private Mailer mailer;
    private File unused;

    // Leads.
    @Override
    public int total(Rate rate, Size size) {
        Audit.log(size);
        int sum = lines.get(0).price() + id();
        return sum > BULK ? rate.apply(sum) : sum;
    }

    int total(List<String> codes, int... more) {
        mailer.send();
        return 0;
    }

    record Line(String name, int price) {}

    enum Size { SMALL("s"), LARGE("l"); Size(String code) {} }
}
"#;

const BASE: &str = "package shop;
abstract class Base {
    protected int id() { return 1; }
    /** In cents. */
    abstract int total(shop.tax.Rate rate, Cart.Size size);
}
";

const RATE: &str = r#"package shop.tax;
public final class Rate {
    public Rate(int percent) {}
    private Rate() {}
    public static Rate none() { return null; }
    /**
     * Adds the tax.
     *
     * @param net in cents
     * @since 2
     */
    @Deprecated @SuppressWarnings("all")
    public int apply(final int net) throws ArithmeticException { return net; }
    public int apply(String net) { return 0; }
}
"#;

fn repository(files: &[(&str, &str)]) -> Repository {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes())).collect();
    Repository::new(files, 17, Setting::default())
}

fn shop() -> Repository {
    repository(&[
        ("src/shop/Cart.java", CART),
        ("src/shop/Base.java", BASE),
        ("src/shop/tax/Rate.java", RATE),
        ("src/shop/Broken.java", "class Broken {"),
        ("conf/app.properties", &(1..=300).map(|n| format!("key{n}={n}\n")).collect::<String>()),
        (".env", "A=1"),
    ])
}
