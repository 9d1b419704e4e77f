package org.springframework.jdbc.core.namedparam;

public class MapSqlParameterSource {
    public MapSqlParameterSource() {}

    public MapSqlParameterSource(java.util.Map<String, ?> values) {}

    public MapSqlParameterSource addValue(String name, Object value) {
        return this;
    }
}
