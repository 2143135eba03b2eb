package dev.headroom.report;

/** What is written for a reader, in each of its forms. */
public interface Document {
  String terminal();

  String markdown();

  String html();
}
