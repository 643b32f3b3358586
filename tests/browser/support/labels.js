/** A `prepare` option. The page's `written` then has the texts of the picture's latest frame. */
export const recordLabels = (page) =>
  page.evaluateOnNewDocument(() => {
    const pen = CanvasRenderingContext2D.prototype;
    const { fillText, setTransform } = pen;
    const inPicture = ({ canvas }) => canvas.parentElement?.matches('.motion');
    pen.setTransform = function (...matrix) {
      if (inPicture(this)) window.written = [];
      setTransform.apply(this, matrix);
    };
    pen.fillText = function (text, x, ...rest) {
      if (inPicture(this)) written.push({ text, x });
      fillText.call(this, text, x, ...rest);
    };
  });
