package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.inspect.debug.BreakpointStopMode;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.editor.panels.viewport.offscreen.DrawableLevel;
import dev.espalier.editor.panels.viewport.offscreen.LevelBands;
import dev.espalier.editor.panels.viewport.offscreen.PngPicture;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.internal.server.wire.WireConstants;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What the tools in {@code mcp-tools.json} do, whose schemas their arguments have passed. Any thread. */
final class McpTools implements AutoCloseable {
    static final String CALL_METHOD = "call_method";

    /** The key under which a result has a PNG image, in base64. */
    static final String IMAGE = RpcMethod.DATA;

    private static final int PAGE_ROWS = 20;
    private static final int PICTURE_SIDE = 1024;
    private static final int MAX_UNDO_STEPS = 100;
    private static final Value.Struct NONE = Value.struct().build();

    /** What a call starts with this ends when the server does. */
    private static final Value.Struct HELD =
            Value.struct().put(WireConstants.SUBSCRIPTION, RpcCall.OWN_STREAM).build();

    private final Deque<Value> undoSteps = new ArrayDeque<>();
    private volatile @Nullable WorldClient client;

    private record Outcome(int code, String out, String err) {
        String outOrFail() {
            if (code != 0) {
                throw new CommandFailedException(err.strip());
            }
            return out.strip();
        }
    }

    Value.Struct call(String tool, Value.Struct given) {
        return switch (tool) {
            case "list_games" -> listGames();
            case "attach" -> attach(given);
            case "query" -> pageOf(ask("world.query", limited(given).with("brief", Value.of(true))), "rows", given);
            case "read" -> read(given);
            case "edit" -> withCrash(edit("world.patch", given));
            case "set_field" -> withCrash(edit("object.set", given));
            case "undo" -> undo();
            case "breakpoint" -> breakpoint(given);
            case "hits" -> hits(given);
            case "run" ->
                given.get("action").equals(Value.of("rethrow"))
                        ? ask("debug.rethrow", NONE).asStruct()
                        : withCrash(run(given));
            case "history" -> history(given);
            case "screenshot" -> ask("game.screenshot", NONE).asStruct();
            case "pick" -> pageOfAll(NONE, ask("game.pick", given).asList(), given);
            case "validate_level" -> validate(given);
            case "render_level" -> render(given);
            case CALL_METHOD ->
                given.get("method").isNull()
                        ? pageOfAll(
                                NONE, ask("object.methods", methodsOf(given)).asList(), given)
                        : ask("object.call", given.without("offset")).asStruct();
            default -> throw new IllegalArgumentException(tool);
        };
    }

    private static Value.Struct methodsOf(Value.Struct given) {
        return NONE.with("root", given.get("root"))
                .with("path", given.get("path").isNull() ? Value.of("") : given.get("path"));
    }

    private WorldClient client() {
        WorldClient current = client;
        if (current == null) {
            throw new CommandFailedException("no game is attached; call list_games, and then attach");
        }
        if (current.ended().isDone()) {
            throw new CommandFailedException(current.ended().join() + "; call list_games, and then attach");
        }
        return current;
    }

    private Value ask(String method, Value.Struct params) {
        return client().call(EncodedCall.raw(method, params)).join();
    }

    private static Outcome command(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Outcome(code, out.toString(), err.toString());
    }

    private static long number(Value.Struct given, String name, long otherwise) {
        return given.get(name).isNull() ? otherwise : given.get(name).asLong();
    }

    private static Value.Struct limited(Value.Struct given) {
        return given.with("limit", Value.of(number(given, "limit", PAGE_ROWS)));
    }

    /** For a result that has a {@code total}, and the rows that were asked for. */
    private static Value.Struct pageOf(Value result, String key, Value.Struct given) {
        List<Value> rows = result.asStruct().get(key).asList();
        long offset = number(given, "offset", 0);
        boolean more = offset + rows.size() < result.asStruct().get("total").asLong();
        return McpResultText.page(result.asStruct().without(key), rows, offset, more);
    }

    private static Value.Struct pageOfAll(Value.Struct result, List<Value> all, Value.Struct given) {
        long offset = number(given, "offset", 0);
        List<Value> rows = all.stream()
                .skip(offset)
                .limit(number(given, "limit", Long.MAX_VALUE))
                .toList();
        return McpResultText.page(result, rows, offset, offset + rows.size() < all.size());
    }

    /** A url has the secret token, which an assistant has no use for. */
    private static Value.Struct listGames() {
        List<Value> games = JsonValueReader.parse(
                        command("ps", "--all", "--json").outOrFail())
                .asList()
                .stream()
                .<Value>map(row -> row.asStruct().without("url"))
                .toList();
        return Value.struct().put("games", Value.items(games)).build();
    }

    private synchronized Value.Struct attach(Value.Struct given) {
        long pid = given.get("pid").asLong();
        Outcome loading = command("attach", "--", Long.toString(pid));
        // A game that serves its own world may refuse the agent.
        if (RunningWorlds.list().stream().noneMatch(world -> world.pid() == pid)) {
            throw new CommandFailedException(loading.outOrFail());
        }
        String url = TargetCommand.urlOf(pid, given.get("world") instanceof Value.Text name ? name.value() : null);
        close();
        client = RemoteClient.connect(url);
        stopAtExceptions();
        Value.Struct.Builder counts = Value.struct();
        CommandSupport.pools(client()).forEach(pool -> counts.put(pool.name(), pool.size()));
        List<Value> systems = ask("world.systems", NONE).asList().stream()
                .map(system -> system.asStruct().get("name"))
                .toList();
        return ask("world.info", NONE)
                .asStruct()
                .with("components", counts.build())
                .with("systems", Value.items(systems));
    }

    /** A read-only game refuses, as does one of release 0.1.0. Both can still be looked at. */
    private void stopAtExceptions() {
        client().call(new DebugBreak(DebugMessages.THREW, BreakpointStopMode.SYSTEM.word(), RpcCall.OWN_STREAM))
                .exceptionally(refusal -> null)
                .join();
    }

    /** Adds the exception at which the game is held, if it is. */
    private Value.Struct withCrash(Value.Struct result) {
        return ask("debug.state", NONE).asStruct().get("crash") instanceof Value.Struct crash
                ? result.with("crash", crash.without("stack"))
                : result;
    }

    private Value.Struct read(Value.Struct given) {
        if (!(given.get("root") instanceof Value.Text root)) {
            return pageOfAll(NONE, ask("object.roots", NONE).asList(), limited(given));
        }
        if (ObjectMessages.isEntity(root.value()) && given.get("path").isNull()) {
            return ask("world.get", NONE.with("entity", root)).asStruct();
        }
        return pageOf(ask("object.get", limited(given)), "children", given);
    }

    private synchronized Value.Struct edit(String method, Value.Struct given) {
        Value.Struct result = ask(method, given).asStruct();
        undoSteps.push(result.get("undo"));
        if (undoSteps.size() > MAX_UNDO_STEPS) {
            undoSteps.removeLast();
        }
        return result.without("undo").without("stallMicros").with("undoSteps", Value.of(undoSteps.size()));
    }

    /** A step that the game refuses is dropped, or it would bar the way to those before it. */
    private synchronized Value.Struct undo() {
        Value step = undoSteps.poll();
        if (step == null) {
            if (!(withCrash(NONE).get("crash") instanceof Value.Struct crash
                    && crash.get("canUndo").asBoolean())) {
                throw new CommandFailedException("there is nothing to undo");
            }
            ask("debug.undo", NONE);
            return NONE.with("undoSteps", Value.of(0));
        }
        ask("world.patch", NONE.with("edits", step));
        return NONE.with("undoSteps", Value.of(undoSteps.size()));
    }

    private Value.Struct breakpoint(Value.Struct given) {
        if (given.get("clear").isNull() == given.get("expr").isNull()) {
            throw new CommandFailedException("give either expr or clear");
        }
        return (given.get("clear").isNull()
                        ? ask(
                                "debug.break",
                                HELD.with("expr", given.get("expr")).with("stop", given.get("stop")))
                        : ask("debug.clear", NONE.with("id", given.get("clear"))))
                .asStruct();
    }

    private Value.Struct hits(Value.Struct given) {
        Value.Struct after = given.without("waitSeconds");
        CompletableFuture<@Nullable Void> any = new CompletableFuture<>();
        try (var unused = client().subscribe(
                        EncodedCall.raw("debug.hits", after),
                        hits -> {
                            if (!hits.asList().isEmpty()) {
                                any.complete(null);
                            }
                        },
                        error -> any.complete(null))) {
            any.completeOnTimeout(null, number(given, "waitSeconds", 0), TimeUnit.SECONDS)
                    .join();
        }
        List<Value> hits = ask("debug.hits", after).asList();
        // The next page follows a hit's number, and not an offset.
        Value.Struct page = McpResultText.page(ask("debug.state", NONE).asStruct(), hits, 0, false);
        return page.without("next").with("more", Value.of(!page.get("next").isNull()));
    }

    private Value.Struct run(Value.Struct given) {
        return (switch (given.get("action").asText()) {
                    case "pause" -> ask("world.pause", HELD);
                    case "resume" -> ask("world.resume", NONE);
                    case "step" -> ask("world.step", HELD.with("ticks", given.get("ticks")));
                    case "step_system" -> ask("debug.step", HELD);
                    case "start_recording" -> ask("rewind.start", HELD);
                    default -> ask("rewind.stop", NONE);
                })
                .asStruct();
    }

    private Value.Struct history(Value.Struct given) {
        long wanted = number(given, "offset", 0) + number(given, "limit", PAGE_ROWS) + 1;
        Value rows = ask("rewind.history", given.without("offset").with("limit", Value.of(wanted)))
                .asStruct()
                .get("rows");
        return pageOfAll(NONE, rows.asList(), limited(given));
    }

    private static Value.Struct validate(Value.Struct given) {
        List<String> arguments = new ArrayList<>(List.of("validate"));
        if (given.get("schema") instanceof Value.Text schema) {
            arguments.add("--schema=" + schema.value());
        }
        arguments.addAll(List.of("--", given.get("file").asText()));
        Outcome outcome = command(arguments.toArray(String[]::new));
        List<Value> problems = outcome.err().lines().<Value>map(Value::of).toList();
        return pageOfAll(
                Value.struct()
                        .put("valid", outcome.code() == 0)
                        .put("total", problems.size())
                        .build(),
                problems,
                given);
    }

    private static Value.Struct render(Value.Struct given) {
        try (DrawableLevel level = new DrawableLevel(Path.of(given.get("file").asText()))) {
            BoundingRect area = given.get("area") instanceof Value.Items edges
                    ? new BoundingRect(
                            edges.asList().get(0).asDouble(),
                            edges.asList().get(1).asDouble(),
                            edges.asList().get(2).asDouble(),
                            edges.asList().get(3).asDouble())
                    : level.area();
            if (!given.get("area").isNull() && !(area.width() > 0 && area.height() > 0)) {
                throw new CommandFailedException("area must be [least x, least y, greatest x, greatest y]");
            }
            double fit = number(given, "size", PICTURE_SIDE) / Math.max(area.width(), area.height());
            double scale = fit < 1 ? fit : Math.floor(fit);
            PngPicture picture = LevelBands.picture(level, area, scale);
            Value.Struct result = Value.struct()
                    .put("width", picture.width())
                    .put("height", picture.height())
                    .put("scale", Value.of(scale))
                    .put(
                            "area",
                            Value.items(DoubleStream.of(area.left(), area.top(), area.right(), area.bottom())
                                    .<Value>mapToObj(Value::of)
                                    .toList()))
                    .put("yUp", level.isYUp())
                    .build();
            List<Value> warnings = level.warnings().stream()
                    .limit(PAGE_ROWS)
                    .<Value>map(Value::of)
                    .toList();
            return result.with("warnings", Value.items(warnings))
                    .with("totalWarnings", Value.of(level.warnings().size()))
                    .with(IMAGE, Value.of(Base64.getEncoder().encodeToString(picture.bytes())));
        }
    }

    @Override
    public synchronized void close() {
        undoSteps.clear();
        WorldClient current = client;
        if (current != null) {
            current.close();
        }
    }
}
