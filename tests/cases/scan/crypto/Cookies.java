package crypto;

import javax.servlet.http.Cookie;
import javax.servlet.http.HttpServletResponse;

class Cookies {
    void logIn(HttpServletResponse response, String id) {
        Cookie cookie = new Cookie("SESSION", id); // fixed: insecure-cookie // fixed: cookie-without-httponly
        cookie.setPath("/");
        response.addCookie(cookie);
    }

    void remember(HttpServletResponse response, String id) {
        response.addCookie(new Cookie("remember-me", id)); // fixed: insecure-cookie // fixed: cookie-without-httponly
    }

    void guard(HttpServletResponse response, String id) {
        Cookie cookie = new Cookie("XSRF-TOKEN", id); // dismissed: cookie-without-httponly
        cookie.setSecure(false); // fixed: insecure-cookie
        response.addCookie(cookie);
    }

    void logOut(HttpServletResponse response) {
        Cookie cookie = new Cookie("SESSION", "gone");
        cookie.setMaxAge(0);
        response.addCookie(cookie);
    }
}
