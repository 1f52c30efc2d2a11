package dev.espalier.reflect.internal.io;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The size and count limits that Espalier enforces, as in {@code docs/reference/limits.md}. A system property sets a limit,
 * or else an environment variable. The property is looked up at each call, so a loop reads {@link #value} once.
 */
public enum ResourceLimit {
    FILE_SIZE(1 << 30, Integer.MAX_VALUE - 16, "bytes"),
    ENTITIES(1 << 24, 1 << 30, "entities"),
    NESTING(256, 512, "levels"),
    STRING_LENGTH(1 << 26, 1 << 29, "characters"),
    PREFAB_DEPTH(64, 128, "levels"),
    ASSET_SIZE(256 << 20, Integer.MAX_VALUE - 16, "bytes"),
    IMAGE_PIXELS(1 << 28, (1 << 29) - 16, "pixels"),
    MAP_TILES(1 << 24, 1 << 28, "tiles"),
    MAP_CELLS(1 << 28, Integer.MAX_VALUE, "cells"),
    CLASS_MEMBERS(10_000, 1 << 24, "members"),
    RECORDED_CELLS(1 << 26, Integer.MAX_VALUE, "cells"),
    QUERY_LENGTH(1 << 20, 1 << 26, "characters"),
    QUERY_TERMS(1000, 100_000, "terms"),
    QUERY_DEPTH(64, 256, "levels"),
    REQUEST_SIZE(64 << 20, Integer.MAX_VALUE - 16, "bytes"),
    UPLOAD_SIZE(512 << 20, Integer.MAX_VALUE - 16, "bytes"),
    BATCH(1000, 1_000_000, "calls"),
    CLIENTS(64, 4096, "clients"),
    SUBSCRIPTIONS(256, 65_536, "subscriptions"),
    STALL(30, 86_400, "seconds"),
    HEAP_SHARE(25, 75, "percent");

    private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,10})([KMG]?)", Pattern.CASE_INSENSITIVE);

    private final int standard;
    private final int ceiling;
    private final String unit;
    private final String key = name().toLowerCase(Locale.ROOT).replace('_', '-');
    private final String property = "espalier.limit." + key;
    private final String variable = "ESPALIER_LIMIT_" + name();

    private final @Nullable String inEnvironment = System.getenv(variable);

    ResourceLimit(int standard, int ceiling, String unit) {
        this.standard = standard;
        this.ceiling = ceiling;
        this.unit = unit;
    }

    /** Throws for the first limit that is set badly, so that a program can say so as it starts. */
    public static void checkAll() {
        for (ResourceLimit limit : values()) {
            int unused = limit.value();
        }
    }

    /**
     * The current limit.
     *
     * @throws IllegalArgumentException if the setting is not a number from 1 to the {@link #ceiling}
     */
    public int value() {
        return value(System.getProperty(property), inEnvironment);
    }

    int value(@Nullable String ofProperty, @Nullable String ofVariable) {
        if (ofProperty != null && !ofProperty.isBlank()) {
            return parse(property, ofProperty);
        }
        return ofVariable == null || ofVariable.isBlank() ? standard : parse(variable, ofVariable);
    }

    private int parse(String setting, String text) {
        Matcher amount = AMOUNT.matcher(text.strip());
        if (amount.matches()) {
            String suffix = amount.group(2).toUpperCase(Locale.ROOT);
            int shift = suffix.isEmpty() ? 0 : 10 * ("KMG".indexOf(suffix) + 1);
            long number = Long.parseLong(amount.group(1));
            if (number >= 1 && number <= ceiling >> shift) {
                return (int) number << shift;
            }
        }
        throw new IllegalArgumentException(setting + " is \"" + text + "\", but must be a whole number of " + unit
                + " from 1 to " + grouped(ceiling) + "; K, M or G after it multiplies by a power of 1024");
    }

    /** The value when nothing is set. */
    public int standard() {
        return standard;
    }

    /** The highest setting. */
    public int ceiling() {
        return ceiling;
    }

    /** The name in messages and in the manual, such as {@code file-size}. */
    public String key() {
        return key;
    }

    public String property() {
        return property;
    }

    /**
     * Says that something is over this limit, and how to raise it. The caller adds the place.
     *
     * @param subject such as "the request"
     */
    public String refusal(String subject) {
        int value = value();
        String advice = value == ceiling
                ? "it cannot be raised further"
                : "raise it with -D" + property + "=N or the environment variable " + variable;
        return over(subject, value) + "; " + advice;
    }

    /** The first half of a {@link #refusal}, for a value that the caller chose. */
    public String over(String subject, long value) {
        return subject + " is over the " + key + " limit of " + amount(value);
    }

    /** Such as "64 MiB" or "1,000 calls". */
    public String amount(long value) {
        if (unit.equals("bytes") && value > 0 && value % (1 << 20) == 0) {
            return value % (1 << 30) == 0 ? (value >> 30) + " GiB" : grouped(value >> 20) + " MiB";
        }
        return grouped(value) + " " + unit;
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
