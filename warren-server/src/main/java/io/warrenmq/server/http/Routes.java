package io.warrenmq.server.http;

import io.warrenmq.broker.VirtualHostManagement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which code answers which path, and whom. */
public final class Routes {
  /** Returns a {@link Response}, or else a value that is sent as JSON. */
  public interface Handler {
    Object answer(Request request);
  }

  record Route(String method, List<String> pattern, Role role, Handler handler) {
    boolean matches(List<String> path) {
      return path.size() == pattern.size()
          && IntStream.range(0, path.size())
              .allMatch(i -> isVariable(pattern.get(i)) || pattern.get(i).equals(path.get(i)));
    }
  }

  private final List<Route> routes = new ArrayList<>();

  /** Such as {@code GET api/queues/{vhost}}. Of two that match, the one added first wins. */
  public void add(String methodAndPath, Role role, Handler handler) {
    String[] parts = methodAndPath.split(" ", 2);
    routes.add(new Route(parts[0], List.of(parts[1].split("/")), role, handler));
  }

  /** A list, which the query can search, sort, page and narrow. */
  public void list(
      String path, Role role, Function<Request, Stream<Map<String, @Nullable Object>>> items) {
    add(
        "GET " + path,
        role,
        request -> new Listing(request.query()).of(items.apply(request).toList()));
  }

  /** A list over all virtual hosts that the caller may see, and below it one for each. */
  public void listByHost(
      String path,
      Role role,
      Function<VirtualHostManagement, Stream<Map<String, @Nullable Object>>> items) {
    for (String variant : List.of(path, path + "/{vhost}")) {
      list(variant, role, request -> request.hosts().stream().flatMap(items));
    }
  }

  /** A change that has nothing to say. */
  public void change(String methodAndPath, Role role, Consumer<Request> change) {
    add(
        methodAndPath,
        role,
        request -> {
          change.accept(request);
          return Response.NO_CONTENT;
        });
  }

  /** Also gives the request its variables. */
  Route find(Request request) {
    List<String> path = request.path();
    List<Route> known = routes.stream().filter(route -> route.matches(path)).toList();
    String method = request.method().equals("HEAD") ? "GET" : request.method();
    for (Route route : known) {
      if (route.method.equals(method)) {
        for (int i = 0; i < path.size(); i++) {
          String segment = route.pattern.get(i);
          if (isVariable(segment)) {
            request.variables().put(segment.substring(1, segment.length() - 1), path.get(i));
          }
        }
        return route;
      }
    }
    throw known.isEmpty()
        ? new HttpError(404, "Not Found")
        : new HttpError(405, "this path takes no " + method);
  }

  private static boolean isVariable(String segment) {
    return segment.startsWith("{");
  }
}
