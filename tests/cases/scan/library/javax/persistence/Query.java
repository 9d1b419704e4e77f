package javax.persistence;

public interface Query {
    Query setParameter(String name, Object value);

    Query setParameter(int position, Object value);

    java.util.List<?> getResultList();
}
