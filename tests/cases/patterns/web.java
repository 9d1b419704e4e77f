class Web {
    // ruleid: permissive-cors
    @CrossOrigin(originPatterns = "*", allowCredentials = "true")
    void cors(HttpServletRequest request, HttpServletResponse response) {
        // ruleid: permissive-cors
        response.setHeader("Access-Control-Allow-Origin", request.getHeader("Origin"));
        // ruleid: permissive-cors
        registry.addMapping("/**").allowedOriginPatterns("*").allowCredentials(true);
        // ok: permissive-cors
        response.setHeader("Vary", "Origin");
    }

    void csrf(HttpSecurity http) {
        // ruleid: csrf-disabled
        http.csrf().disable();
        // ruleid: csrf-disabled
        http.csrf(AbstractHttpConfigurer::disable);
        // ok: csrf-disabled
        http.cors().disable();
    }

    void trace(Exception error, HttpServletResponse response) {
        // ruleid: stack-trace-in-response
        error.printStackTrace(response.getWriter());
        // ruleid: stack-trace-in-response
        response.sendError(500, ExceptionUtils.getStackTrace(error));
        // ok: stack-trace-in-response
        error.printStackTrace(System.err);
        // ok: stack-trace-in-response
        error.printStackTrace();
    }
}
