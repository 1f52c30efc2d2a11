package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The codecs that the registry has for the JDK's value classes, and for libGDX's random numbers. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"}) // The game chose the classes.
public final class JdkCodecs {
    /** Arithmetic on more digits takes more than linear time. */
    private static final int MAX_DIGITS = 100_000;

    /** A short text must not stand for a set that fills the heap. */
    private static final int MAX_BIT = 1 << 28;

    private static final String GDX_RANDOM = "com.badlogic.gdx.math.RandomXS128";
    private static final Map<String, Function<Class<?>, Described>> CODECS = new HashMap<>();

    private record Described(CodecModel.Codec codec, boolean mutable) {}

    static {
        text(Duration.class, Duration::parse);
        text(Instant.class, Instant::parse);
        text(LocalDate.class, LocalDate::parse);
        text(LocalTime.class, LocalTime::parse);
        text(LocalDateTime.class, LocalDateTime::parse);
        text(OffsetTime.class, OffsetTime::parse);
        text(OffsetDateTime.class, OffsetDateTime::parse);
        text(ZonedDateTime.class, ZonedDateTime::parse);
        text(Period.class, Period::parse);
        text(Year.class, year -> Year.of(Integer.parseInt(year)));
        text(YearMonth.class, month -> YearMonth.parse(month.matches("\\d{5}.*") ? "+" + month : month));
        text(MonthDay.class, MonthDay::parse);
        text(ZoneId.class, ZoneId::of);
        text(ZoneOffset.class, ZoneOffset::of);
        text(URI.class, URI::create);
        text(Currency.class, Currency::getInstance);
        text(Charset.class, Charset::forName);
        text(File.class, File::new);
        text(Path.class, false, JdkCodecs::pathText, Path::of);
        text(Locale.class, false, Locale::toLanguageTag, Locale::forLanguageTag);
        text(TimeZone.class, false, JdkCodecs::zoneId, JdkCodecs::zone);
        text(BigInteger.class, false, number -> digits(number.toString()), number -> new BigInteger(digits(number)));
        text(BigDecimal.class, false, number -> digits(number.toString()), number -> new BigDecimal(digits(number)));
        text(Pattern.class, false, pattern -> pattern.flags() + "/" + pattern.pattern(), JdkCodecs::pattern);
        text(StringBuilder.class, true, StringBuilder::toString, StringBuilder::new);
        text(StringBuffer.class, true, StringBuffer::toString, StringBuffer::new);
        text(Date.class, true, date -> date.toInstant().toString(), date -> Date.from(Instant.parse(date)));
        text(BitSet.class, true, JdkCodecs::ranges, JdkCodecs::bits);
        text(Random.class, true, RandomState::of, RandomState::toRandom);
        add(
                AtomicBoolean.class,
                true,
                Kind.Scalar.BOOLEAN,
                flag -> Value.of(flag.get()),
                flag -> new AtomicBoolean(flag.asBoolean()));
        add(
                AtomicInteger.class,
                true,
                Kind.Scalar.INT,
                count -> Value.of(count.get()),
                count -> new AtomicInteger(count.asInt()));
        add(
                AtomicLong.class,
                true,
                Kind.Scalar.LONG,
                count -> Value.of(count.get()),
                count -> new AtomicLong(count.asLong()));
        optional(
                OptionalInt.class,
                Kind.Scalar.INT,
                it -> it.stream().mapToObj(Value::of),
                it -> it.mapToInt(Value::asInt).findFirst());
        optional(
                OptionalLong.class,
                Kind.Scalar.LONG,
                it -> it.stream().mapToObj(Value::of),
                it -> it.mapToLong(Value::asLong).findFirst());
        optional(
                OptionalDouble.class,
                Kind.Scalar.DOUBLE,
                it -> it.stream().mapToObj(Value::of),
                it -> it.mapToDouble(Value::asDouble).findFirst());
        // By name, since a game's runtime may lack their modules.
        CODECS.put(
                "java.awt.Color",
                type -> new Described(
                        new CodecModel.Codec(
                                Kind.Scalar.STRING,
                                color -> Value.of(
                                        String.format("#%08x", Integer.rotateLeft((int) call(color, "getRGB"), 8))),
                                text -> make(
                                        type,
                                        Integer.rotateRight(
                                                Integer.parseUnsignedInt(
                                                        text.asText().substring(1), 16),
                                                8),
                                        true)),
                        false));
        CODECS.put(
                GDX_RANDOM,
                type -> new Described(
                        new CodecModel.Codec(
                                Kind.Scalar.STRING,
                                random -> Value.of(call(random, "getState", 0) + " " + call(random, "getState", 1)),
                                text -> {
                                    String[] seeds = text.asText().split(" ", 2);
                                    return make(
                                            type, Long.parseLong(seeds[0]), Long.parseLong(seeds[seeds.length - 1]));
                                }),
                        true));
    }

    private JdkCodecs() {}

    public static boolean has(Class<?> type) {
        return CODECS.containsKey(type.getName());
    }

    /** Why the JDK's class of this name refuses a value; null if it takes it, or if there is no such codec here. */
    public static @Nullable String refusal(String className, Value value) {
        Function<Class<?>, Described> codec = className.startsWith("java.") ? CODECS.get(className) : null;
        if (codec == null || value.isNull()) {
            return null;
        }
        try {
            var unused = codec.apply(Class.forName(className)).codec().decode().apply(value);
            return null;
        } catch (ClassNotFoundException moduleIsAbsent) {
            return null;
        } catch (RuntimeException e) {
            return className.substring(className.lastIndexOf('.') + 1) + " refused this value: "
                    + Objects.requireNonNullElse(e.getMessage(), e.toString());
        }
    }

    /** An example value for an error message, or empty if the format is obvious. */
    static String exampleOf(Class<?> type) {
        String example = switch (type.getSimpleName()) {
            case "Duration" -> "PT1M30S";
            case "Period" -> "P3D";
            case "Instant", "Date" -> "2030-01-31T12:00:00Z";
            case "LocalDate" -> "2030-01-31";
            case "LocalTime" -> "12:30";
            case "LocalDateTime" -> "2030-01-31T12:30";
            case "BitSet" -> "0-3 9";
            case "Pattern" -> "0/a+";
            case "Random" -> "12345";
            default -> "";
        };
        return example.isEmpty() ? "" : " such as " + example;
    }

    /** The model of a class that {@link #has} one. */
    public static TypeModel model(Class<?> type, String name) {
        Described described = Objects.requireNonNull(CODECS.get(type.getName())).apply(type);
        return new CodecModel(
                type,
                new Kind.Named(name),
                described.codec(),
                described.mutable() ? CodecModel.Nature.MUTABLE : CodecModel.Nature.IMMUTABLE);
    }

    /** The model of {@code Class}, which is stored by name. */
    public static TypeModel ofClass(String name, Function<String, Class<?>> finder) {
        CodecModel.Codec codec = new CodecModel.Codec(
                Kind.Scalar.STRING,
                type -> {
                    if (((Class<?>) type).isHidden()) {
                        throw new IllegalStateException("the class of a lambda has no name");
                    }
                    return Value.of(((Class<?>) type).getTypeName());
                },
                text -> finder.apply(text.asText()));
        return new CodecModel(Class.class, new Kind.Named(name), codec, CodecModel.Nature.IMMUTABLE);
    }

    private static <T> void text(Class<T> type, Function<String, T> parse) {
        text(type, false, Object::toString, parse);
    }

    private static <T> void text(
            Class<T> type, boolean mutable, Function<T, String> format, Function<String, T> parse) {
        add(
                type,
                mutable,
                Kind.Scalar.STRING,
                object -> Value.of(format.apply(object)),
                value -> parse.apply(value.asText()));
    }

    /** A list of one number or none, since null is what the field itself may be. */
    private static <T> void optional(
            Class<T> type, Kind number, Function<T, Stream<Value>> encode, Function<Stream<Value>, T> decode) {
        add(
                type,
                false,
                new Kind.ListOf(number),
                it -> Value.items(encode.apply(it).toList()),
                it -> decode.apply(it.asList().stream()));
    }

    private static <T> void add(
            Class<T> type, boolean mutable, Kind kind, Function<T, Value> encode, Function<Value, T> decode) {
        CodecModel.Codec codec = new CodecModel.Codec(kind, object -> encode.apply(type.cast(object)), decode::apply);
        CODECS.put(type.getName(), same -> new Described(codec, mutable));
    }

    private static String digits(String number) {
        if (number.length() > MAX_DIGITS) {
            throw new IllegalArgumentException("a number has more than " + MAX_DIGITS + " digits");
        }
        return number;
    }

    private static String pathText(Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw new IllegalArgumentException("the path lies in another file system");
        }
        return path.toString().replace(File.separatorChar, '/');
    }

    private static String zoneId(TimeZone zone) {
        if (!zone.hasSameRules(zone(zone.getID()))) {
            throw new IllegalArgumentException("the time zone " + zone.getID() + " has rules of its own");
        }
        return zone.getID();
    }

    /** Checks the name, since the JDK returns GMT for an unknown one. */
    private static TimeZone zone(String id) {
        TimeZone zone = TimeZone.getTimeZone(id);
        if (zone.getID().equals("GMT") && !id.equals("GMT")) {
            throw new IllegalArgumentException("no time zone is named " + id);
        }
        return zone;
    }

    private static Pattern pattern(String text) {
        int slash = text.indexOf('/');
        return Pattern.compile(text.substring(slash + 1), Integer.parseInt(text, 0, slash, 10));
    }

    /** Such as {@code 0-3 9}. */
    private static String ranges(BitSet bits) {
        StringJoiner text = new StringJoiner(" ");
        for (int first = bits.nextSetBit(0); first >= 0; first = bits.nextSetBit(bits.nextClearBit(first))) {
            int last = bit(bits.nextClearBit(first) - 1);
            text.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return text.toString();
    }

    private static BitSet bits(String ranges) {
        BitSet bits = new BitSet();
        for (String range : ranges.isBlank() ? new String[0] : ranges.strip().split("[\\s,]+", -1)) {
            String[] ends = range.split("-", 2);
            bits.set(Integer.parseInt(ends[0]), bit(Integer.parseInt(ends[ends.length - 1])) + 1);
        }
        return bits;
    }

    private static int bit(int index) {
        if (index >= MAX_BIT) {
            throw new IllegalArgumentException("a bit's index is not below " + MAX_BIT);
        }
        return index;
    }

    private static Object call(Object target, String method, Object... arguments) {
        try {
            return target.getClass().getMethod(method, primitives(arguments)).invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private static Object make(Class<?> type, Object... arguments) {
        try {
            return type.getConstructor(primitives(arguments)).newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private static Class<?>[] primitives(Object[] arguments) {
        return MethodType.methodType(
                        void.class,
                        Arrays.stream(arguments).<Class<?>>map(Object::getClass).toList())
                .unwrap()
                .parameterArray();
    }
}
