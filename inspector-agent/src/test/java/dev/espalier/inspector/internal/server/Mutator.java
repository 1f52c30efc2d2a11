package dev.espalier.inspector.internal.server;

import dev.espalier.inspector.internal.server.wire.WireFrame;
import dev.espalier.inspector.testing.RawClient;
import dev.espalier.reflect.value.Value;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Damages requests at random. In its texts, each character is one byte. */
final class Mutator {
    private static final List<String> NUMBERS = List.of(("0 -1 1 2 -0.0 0.5 31 4096 1000001 2147483647 2147483648"
                    + " -2147483648 4294967295 9223372036854775807 -9223372036854775808 1e308 1e-400 1e999999999"
                    + " 123456789012345678901234567890")
            .split(" "));
    private static final List<String> TEXTS =
            List.of(("|/|//|/Level/|/Level/Hero/..|\\\\|$|$imp|*|globals|0v0|0v1|1v2|9999999v1"
                            + "|2147483647v2147483647|-1v1|NaN|-Infinity|\\u0000|\\ud800|\\u00e9\\n|%|.|..|[|[-1]|[2147483647]|[*]|a.b"
                            + "|items[9]|grid[0][0]|notes[\\\"a\\\"]|cells|$type|Score#|Score#a|#|`|(|!|,|changed(|created()|-"
                            + "|PrefabInstance|PrefabPart|RelationPairs|ChildOf|Tileset|IntGrid|java.lang.String|file:|file:/"
                            + "|jar:file:/a!/b|x:y|a b|2147483647,2147483647|-2147483648,0|1*2147483647|name|pack")
                    .split("\\|", -1));
    private static final List<String> OTHERS = List.of(
            "null",
            "true",
            "false",
            "[]",
            "{}",
            "[null]",
            "[[]]",
            "[{}]",
            "{\"\": null}",
            "{\"$entity\": \"1v1\"}",
            "{\"$entity\": 1}",
            "{\"$opaque\": \"x\"}",
            "{\"$asset\": \"\"}",
            "{\"$type\": \"x\"}");
    private static final List<String> HEADERS = List.of(
            "Content-Length: 0",
            "Content-Length: -1",
            "Content-Length: x",
            "Content-Length: +5",
            "Content-Length: 40000000",
            "Content-Length: 99999999999999999999",
            "Transfer-Encoding: chunked",
            "Transfer-Encoding: gzip",
            "Expect: 100-continue",
            "Accept: " + WireFrame.MEDIA_TYPE,
            "Connection: keep-alive",
            "Host: localhost",
            " folded",
            ":",
            "X: " + "y".repeat(100_000),
            "X: y\r\n".repeat(500) + "X: y");
    private static final String MARKS = "{}[]\",:\\/%?&=$-0f \r\n\0\u00ff";

    private final Random random;
    private final List<Value> donors = new ArrayList<>();
    private final List<String> keys = new ArrayList<>(List.of("epoch", "$entity", "cells", "base", "held"));
    private int countdown;

    /** Mutations borrow from these. */
    Mutator(Random random, List<Value> examples) {
        this.random = random;
        examples.forEach(this::collect);
    }

    private void collect(Value value) {
        donors.add(value);
        if (value instanceof Value.Struct struct) {
            keys.addAll(struct.fields().keySet());
        }
        parts(value).forEach(this::collect);
    }

    private static Collection<Value> parts(Value value) {
        return value instanceof Value.Struct struct
                ? struct.fields().values()
                : value instanceof Value.Items list ? list.items() : List.of();
    }

    private static int size(Value value) {
        return 1 + parts(value).stream().mapToInt(Mutator::size).sum();
    }

    /** The value as JSON, with one part changed, and at times more. */
    String json(Value value) {
        countdown = random.nextInt(size(value));
        return spell(value);
    }

    private String spell(Value value) {
        if (countdown-- == 0) {
            countdown = random.nextInt(3) == 0 ? random.nextInt(8) : -1;
            return changed(value);
        }
        if (value instanceof Value.Struct struct) {
            return object(members(struct));
        }
        return value instanceof Value.Items list ? list(items(list)) : value.toString();
    }

    private List<String> members(Value.Struct struct) {
        List<String> members = new ArrayList<>();
        struct.fields().forEach((key, part) -> members.add(Value.of(key) + ": " + spell(part)));
        return members;
    }

    private List<String> items(Value.Items list) {
        return list.items().stream().map(this::spell).collect(Collectors.toCollection(ArrayList::new));
    }

    private String changed(Value value) {
        int choice = random.nextInt(10);
        if (choice < 7 && value instanceof Value.Struct struct) {
            List<String> members = members(struct);
            String given = random.nextBoolean() || members.isEmpty()
                    ? anything()
                    : drop(members).split(": ", 2)[1];
            if (choice < 5) {
                members.add('"' + (choice < 3 ? pick(keys) : pick(TEXTS)) + "\": " + given);
            }
            return object(members);
        } else if (choice < 7
                && value instanceof Value.Items list
                && !list.items().isEmpty()) {
            List<String> items = items(list);
            String item = drop(items);
            items.addAll(Collections.nCopies(item.length() > 200 ? 2 : pick(List.of(0, 1, 2, 500)), item));
            return list(items);
        } else if (choice < 3 && value instanceof Value.Text text) {
            return Value.of(bytes(text.value())).toString();
        } else if (choice < 7) {
            return value instanceof Value.Text ? '"' + pick(TEXTS) + '"' : pick(NUMBERS);
        }
        return anything();
    }

    private String anything() {
        int depth = pick(List.of(60, 245, 252, 100_000));
        return switch (random.nextInt(12)) {
            case 0 -> "[".repeat(depth) + "]".repeat(depth);
            case 1 -> "{\"a\": ".repeat(depth) + "1" + "}".repeat(depth);
            case 2 ->
                '"'
                        + pick(List.of("(", "!", "/a", "a.", "[0]", "9", "Health,", "../"))
                                .repeat(depth)
                        + '"';
            case 3, 4, 5 -> pick(OTHERS);
            case 6 -> pick(NUMBERS);
            case 7 -> '"' + pick(TEXTS) + '"';
            default -> pick(donors).toString();
        };
    }

    /** The text with a few bytes changed, lost or repeated. */
    String bytes(String text) {
        StringBuilder damaged = new StringBuilder(text);
        for (int left = 1 + random.nextInt(2); left > 0 && damaged.length() > 0; left--) {
            int at = random.nextInt(damaged.length());
            int end = Math.min(damaged.length(), at + 1 + random.nextInt(8));
            switch (random.nextInt(6)) {
                case 0 -> damaged.setLength(at);
                case 1 -> damaged.delete(at, end);
                case 2 -> damaged.insert(at, damaged.substring(at, end));
                case 3 -> damaged.setCharAt(at, (char) random.nextInt(256));
                default -> damaged.insert(at, MARKS.charAt(random.nextInt(MARKS.length())));
            }
        }
        return damaged.toString();
    }

    /** A call in one of the ways that HTTP can frame it, with damage to the framing. */
    String http(String path, String method, Value params) {
        String body = RawClient.envelope(method, params.toString());
        StringBuilder target = new StringBuilder(path);
        if (random.nextBoolean() && params instanceof Value.Struct named) {
            target.append('/').append(method).append('?');
            named.fields()
                    .forEach((key, value) -> target.append(
                            key + "=" + URLEncoder.encode(value.toString(), StandardCharsets.UTF_8) + "&"));
            body = random.nextInt(4) == 0 ? body : "";
        }
        List<String> lines = new ArrayList<>(List.of(
                pick(List.of("POST", "POST", "POST", "GET", "HEAD", "PUT")) + " " + target + " HTTP/1.1",
                "Host: localhost",
                "Content-Length: " + body.length()));
        if (random.nextInt(3) == 0) {
            lines.set(2, "Transfer-Encoding: chunked");
            String size = pick(List.of(Integer.toHexString(body.length()), "ffffffff", "7fffffff", "-1", "1;a=b"));
            body = size + "\r\n" + body + "\r\n0\r\n\r\n";
        }
        int line = random.nextInt(lines.size());
        switch (random.nextInt(5)) {
            case 0 -> lines.add(pick(HEADERS));
            case 1 -> lines.set(2, pick(HEADERS));
            case 2 -> body = bytes(body);
            case 3 -> lines.set(0, bytes(lines.get(0)));
            default -> lines.set(line, bytes(lines.get(line)));
        }
        return String.join("\r\n", lines) + "\r\n\r\n" + body;
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }

    private String drop(List<String> from) {
        return from.remove(random.nextInt(from.size()));
    }

    private static String object(List<String> members) {
        return "{" + String.join(", ", members) + "}";
    }

    private static String list(List<String> items) {
        return "[" + String.join(", ", items) + "]";
    }
}
