package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.PrometheusClient.parameter;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Evaluates a query over a range in parts, which get shorter if the server finds them too large. */
final class RangeQueries {
    /** Far below the API's 11,000, since a server also limits the samples that one query may hold. */
    private static final int POINTS_PER_PART = 720;

    private static final int MIN_POINTS_PER_PART = 12;

    /** @param partial the points at which the absence of a series proves nothing */
    record Matrix(Map<Map<String, String>, SeriesRuns> series, BitSet partial) {
        static Matrix empty() {
            return new Matrix(new LinkedHashMap<>(), new BitSet());
        }

        /** Where a series starts. One that is first seen right after partial answers was probably there during them. */
        int start(SeriesRuns runs) {
            int first = runs.first();
            return first == 0 || partial.get(first) ? first : partial.previousClearBit(first - 1) + 1;
        }

        /** The points at which any series has a value. */
        BitSet present() {
            BitSet present = new BitSet();
            series.values().forEach(one -> one.runs().forEach(run -> present.set(run.first(), run.last() + 1)));
            return present;
        }
    }

    private final PrometheusClient client;
    private final Set<String> warnings;

    /** Adds the server's warnings to this set. */
    RangeQueries(PrometheusClient client, Set<String> warnings) {
        this.client = client;
        this.warnings = warnings;
    }

    Matrix evaluate(String query, TimeGrid grid, DoubleConsumer shareDone) {
        Matrix whole = Matrix.empty();
        int length = POINTS_PER_PART;
        int from = 0;
        while (from < grid.points()) {
            shareDone.accept((double) from / grid.points());
            int to = Math.min(grid.points(), from + length);
            try {
                addPart(whole, query, grid, from, to);
                from = to;
            } catch (PrometheusException e) {
                if (!e.tooLarge() || to - from <= MIN_POINTS_PER_PART) {
                    throw e;
                }
                length = (to - from) / 4;
            }
        }
        return whole;
    }

    private void addPart(Matrix whole, String query, TimeGrid grid, int from, int to) {
        String parameters = parameter("query", query) + "&start="
                + grid.time(from).getEpochSecond() + "&end=" + grid.time(to - 1).getEpochSecond() + "&step="
                + grid.step().toSeconds();
        PrometheusClient.Answer<Matrix> answer = client.get("query_range", parameters, data -> readData(data, grid));
        answer.data()
                .series()
                .forEach((labels, runs) -> whole.series()
                        .computeIfAbsent(labels, key -> new SeriesRuns())
                        .addAll(runs));
        if (!answer.warnings().isEmpty()) {
            warnings.addAll(answer.warnings());
            whole.partial().set(from, to);
        }
    }

    private static Matrix readData(JsonParser parser, TimeGrid grid) {
        expect(parser.currentToken(), JsonToken.START_OBJECT);
        Matrix part = Matrix.empty();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("result")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    readSeries(parser, grid, part);
                }
            } else {
                parser.skipChildren();
            }
        }
        return part;
    }

    private static void readSeries(JsonParser parser, TimeGrid grid, Matrix part) {
        expect(parser.currentToken(), JsonToken.START_OBJECT);
        Map<String, String> labels = Map.of();
        SeriesRuns runs = new SeriesRuns();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            parser.nextToken();
            switch (key) {
                case "metric" -> labels = readLabels(parser);
                case "values" -> readValues(parser, grid, runs);
                default -> parser.skipChildren();
            }
        }
        if (!runs.isEmpty()) {
            part.series().put(labels, runs);
        }
    }

    /** The texts are shared, since a week has the same few in very many series. */
    static Map<String, String> readLabels(JsonParser parser) {
        JsonNode object = PrometheusClient.JSON.readTree(parser);
        Map<String, String> labels = new TreeMap<>();
        object.properties()
                .forEach(label ->
                        labels.put(label.getKey(), label.getValue().asString("").intern()));
        return Map.copyOf(labels);
    }

    private static void readValues(JsonParser parser, TimeGrid grid, SeriesRuns runs) {
        expect(parser.currentToken(), JsonToken.START_ARRAY);
        String text = "";
        double value = Double.NaN;
        while (parser.nextToken() == JsonToken.START_ARRAY) {
            // A query front end may move the points back to multiples of the step.
            int point = grid.pointAt(
                    parser.nextToken() == JsonToken.VALUE_NUMBER_INT
                            ? (double) parser.getLongValue()
                            : parser.getDoubleValue());
            expect(parser.nextToken(), JsonToken.VALUE_STRING);
            if (!parser.getString().equals(text)) {
                text = parser.getString();
                value = text.endsWith("Inf") ? Double.NaN : Double.parseDouble(text);
            }
            expect(parser.nextToken(), JsonToken.END_ARRAY);
            if (value >= 0 && point >= 0 && point < grid.points()) {
                runs.add(point, point, value);
            }
        }
    }

    private static void expect(JsonToken found, JsonToken wanted) {
        if (found != wanted) {
            throw new PrometheusException("the answer is not a matrix");
        }
    }
}
