package javax.persistence;

public interface TypedQuery<T> extends Query {
    TypedQuery<T> setParameter(String name, Object value);

    TypedQuery<T> setParameter(int position, Object value);

    java.util.List<T> getResultList();
}
