package org.springframework.jdbc.core;

import java.util.List;
import java.util.Map;

public interface JdbcTemplate {
    void execute(String sql);

    int update(String sql, Object... values);

    int[] batchUpdate(String... sql);

    int[] batchUpdate(String sql, List<Object[]> rows);

    <T> T queryForObject(String sql, Class<T> result, Object... values);

    <T> T queryForObject(String sql, Object[] values, Class<T> result);

    List<Map<String, Object>> queryForList(String sql, Object... values);
}
