package org.springframework.jdbc.core.namedparam;

public interface NamedParameterJdbcTemplate {
    int update(String sql, java.util.Map<String, ?> values);

    int update(String sql, MapSqlParameterSource values);
}
