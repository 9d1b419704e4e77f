package com.fasterxml.jackson.databind;

public class ObjectMapper {
    public native ObjectMapper enableDefaultTyping();
}
