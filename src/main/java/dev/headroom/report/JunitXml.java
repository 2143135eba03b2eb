package dev.headroom.report;

import dev.headroom.analysis.gate.Gate;
import dev.headroom.analysis.gate.Gates;
import dev.headroom.report.document.TextFormat;
import dev.headroom.report.text.GateText;
import dev.headroom.result.Finding;
import dev.headroom.text.Figures;
import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Gates as test results. A missed one is a failure, and an unclear one an error. */
public final class JunitXml {
  private JunitXml() {}

  public static String render(Gates all) {
    List<Gate> gates = all.asTests();
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", TextFormat.oneLine(all.backends().get(0).result().name()));
      xml.writeAttribute("tests", Integer.toString(gates.size()));
      xml.writeAttribute("failures", count(gates, Gate.State.MISSED));
      xml.writeAttribute("errors", count(gates, Gate.State.UNCLEAR));
      for (Gate gate : gates) {
        write(xml, gate);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static void write(XMLStreamWriter xml, Gate gate) throws XMLStreamException {
    GateText text = GateText.of(gate);
    String detail = TextFormat.oneLine(text.detail());
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", TextFormat.oneLine(gate.backend()));
    xml.writeAttribute("name", text.condition());
    if (gate.state() != Gate.State.MET) {
      xml.writeEmptyElement(gate.state() == Gate.State.MISSED ? "failure" : "error");
      xml.writeAttribute("message", detail);
    }
    xml.writeStartElement("system-out");
    xml.writeCharacters(detail);
    if (gate.condition() instanceof Gate.HasAnswer answer) {
      for (Finding finding : answer.backend().findings()) {
        xml.writeCharacters("\n" + Figures.word(finding.severity()) + " " + finding.code() + ": ");
        xml.writeCharacters(TextFormat.oneLine(finding.message()));
      }
    }
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private static String count(List<Gate> gates, Gate.State state) {
    return Long.toString(gates.stream().filter(gate -> gate.state() == state).count());
  }
}
