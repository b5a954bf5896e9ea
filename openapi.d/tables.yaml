paths:
  /v1/tables/inspect:
    post:
      operationId: inspectTable
      tags: [Tables]
      summary: Show how a file is read
      description: >-
        Reads one CSV or XLSX file, uploaded in the part `data`, or one inline table, with the reader that every route
        uses. It returns the sheets, the columns with their types, and the first ten rows. A cell that an engine would
        refuse is a warning here.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/InspectRequest"}
            examples:
              german-export:
                summary: Semicolons, a title, decimal commas and day-first dates
                value:
                  data:
                    csv: "Wochenbericht\nWoche;Umsatz;Rabatt\n06.01.2025;51.230,50 €;12,5 %\n13.01.2025;48.900,00 €;0 %\n"
      responses:
        "200":
          description: The table as it is read.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Inspection"}
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
    Dataset:
      type: object
      description: >-
        A table with one row per geo and period, in any order, and the roles of its columns. Give the table as `csv`,
        as `rows`, or as the uploaded part `data`. Columns without a role are ignored.
      additionalProperties: false
      required: [kpi_type, channels]
      properties:
        csv:
          type: string
          minLength: 1
          description: The table as text, with a header line.
        rows:
          $ref: "#/components/schemas/TableRows"
        kpi_type:
          type: string
          enum: [revenue, non_revenue]
          description: Whether the KPI is money, or a count such as orders.
        columns:
          $ref: "#/components/schemas/DatasetColumns"
        channels:
          type: array
          minItems: 1
          maxItems: 1000
          description: The channels. At least one is paid.
          items:
            $ref: "#/components/schemas/DatasetChannel"
    TableRows:
      type: array
      description: A table as a list of objects, keyed by column name. A missing key or `null` is an empty cell.
      items:
        type: object
        additionalProperties:
          type: [number, string, boolean, "null"]
    DatasetColumns:
      type: object
      description: The column for each role. Letter case and stray spaces in the header do not matter.
      additionalProperties: false
      properties:
        time:
          type: string
          minLength: 1
          default: time
          description: The period's date. Periods are evenly spaced, or calendar months, quarters or years.
        geo:
          type: string
          minLength: 1
          description: The region; by default `geo`, if there is such a column. One geo or none makes a national model.
        population:
          type: string
          minLength: 1
          description: The geo's population, needed with several geos; by default `population`.
        kpi:
          type: string
          minLength: 1
          default: kpi
          description: What the model explains. Leading periods where it is empty in every geo only feed the carry-over.
        revenue_per_kpi:
          type: string
          minLength: 1
          description: The value of one unit of a `non_revenue` KPI; by default `revenue_per_kpi`, if there is such a column.
        controls:
          type: array
          maxItems: 1000
          description: Outside influences, such as the weather, whose effect counts as baseline.
          items:
            type: string
            minLength: 1
        non_media_treatments:
          type: array
          maxItems: 1000
          description: Levers other than media, such as a promotion, whose effect is reported.
          items:
            type: string
            minLength: 1
    DatasetChannel:
      type: object
      description: One channel. It has either `impressions`, or both `reach` and `frequency`.
      additionalProperties: false
      required: [name]
      properties:
        name:
          type: string
          minLength: 1
          description: The channel's name in priors and results.
        spend:
          type: string
          minLength: 1
          description: The column of money spent. Paid channels need it; organic ones have none.
        impressions:
          type: string
          minLength: 1
          description: The column of impressions, clicks or any other measure of exposure. It may be the spend column.
        reach:
          type: string
          minLength: 1
          description: The column of people reached.
        frequency:
          type: string
          minLength: 1
          description: The column of mean exposures per person reached.
        organic:
          type: boolean
          default: false
          description: Whether the channel is unpaid.
    InspectRequest:
      type: object
      description: One table, inline or uploaded.
      additionalProperties: false
      properties:
        data:
          type: object
          description: The table, unless it is uploaded.
          additionalProperties: false
          properties:
            csv: {type: string, minLength: 1, description: "The table as text, with a header line."}
            rows: {$ref: "#/components/schemas/TableRows"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        options: {$ref: "#/components/schemas/Options"}
    Inspection:
      type: object
      description: How a table is read.
      additionalProperties: false
      required: [format, sheets, n_rows, columns, rows, warnings]
      properties:
        format: {type: string, enum: [csv, xlsx, rows], description: What the table came as.}
        sheets:
          type: array
          description: All sheets of a workbook; otherwise empty.
          items: {type: string}
        sheet: {type: string, description: "The sheet that was read: the one named, or else the fullest."}
        separator: {type: string, description: The separator of a CSV table.}
        header_row: {type: integer, description: "The header's row in the file, counted from 1."}
        n_rows: {type: integer, description: The filled rows below the header.}
        columns:
          type: array
          description: The columns that have a name or a cell, from left to right.
          items: {$ref: "#/components/schemas/InspectedColumn"}
        rows:
          type: array
          description: >-
            The first ten rows, in the order of `columns`. Dates are ISO 8601 and percentages are shares of 1. An
            empty cell is `null`, and one without a single reading is its text.
          items:
            type: array
            items: {type: [number, string, "null"]}
        warnings: {$ref: "#/components/schemas/Warnings"}
    InspectedColumn:
      type: object
      description: What a column holds.
      additionalProperties: false
      required: [name, type, filled]
      properties:
        name: {type: string, description: "The header, which may be empty."}
        type: {type: string, enum: [number, date, text, empty], description: What most of its cells are.}
        filled: {type: integer, description: The cells that are not empty.}
        decimal: {type: string, enum: [point, comma], description: The decimal mark of numbers that are written as text.}
        percent: {type: boolean, description: Present if any cell is a percentage.}
    TableOptionsByPart:
      type: object
      description: How to read each table of the request, uploaded or inline. Most files need none of this.
      additionalProperties: false
      properties:
        data:
          $ref: "#/components/schemas/TableOptions"
        future:
          $ref: "#/components/schemas/TableOptions"
        vehicles:
          $ref: "#/components/schemas/TableOptions"
        duplications:
          $ref: "#/components/schemas/TableOptions"
    TableOptions:
      type: object
      description: Settles what a file leaves open.
      additionalProperties: false
      properties:
        sheet:
          type: string
          minLength: 1
          description: The workbook's sheet, needed when several visible sheets could be the table.
        encoding:
          type: string
          minLength: 1
          description: The encoding of a text file that is neither UTF-8 nor marked as UTF-16, such as `windows-1252`.
        decimal:
          type: string
          enum: [point, comma]
          description: The decimal mark, for numbers such as `1,234` that read both ways.
        date_order:
          type: string
          enum: [dmy, mdy]
          description: Day first or month first, for dates such as `01/02/2025` that read both ways.
        columns:
          type: object
          description: For a plan, the header that holds each vehicle field, where it is not the field's own name.
          additionalProperties:
            type: string
            minLength: 1
